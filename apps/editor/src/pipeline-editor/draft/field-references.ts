import { analyzeTemplate, pathExpression } from "@signalbox/expressions";
import { asObject, type Json, type PipelineNode } from "@signalbox/model";
import { NODE_DEFINITIONS, templatesIn, withValueAt } from "@signalbox/nodes";

export type Renames = ReadonlyMap<string, string>;

/** One step of a path as it is written: `.name`, `?.name` or `["name"]`. */
const STEP = /(?:\?\.\s*)?\[\s*(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[^\]]*)\s*\]|\??\.\s*[\p{ID_Continue}$]+/gu;

function renamedInText(text: string, owner: readonly string[], renames: Renames): string {
  const lastFirst = analyzeTemplate(text).references.toSorted((one, other) => other.from - one.from);
  return lastFirst.reduce((result, { path, from, to }) => {
    const isInside = path.length > owner.length && owner.every((step, index) => path[index] === step);
    const name = isInside ? renames.get(String(path[owner.length])) : undefined;
    const written = [...text.slice(from, to).matchAll(STEP)][owner.length - 1];
    if (name === undefined || !written) return result;
    const step = pathExpression(["", name]);
    const start = from + written.index;
    const kept = written[0].startsWith("?.") ? step.replace(/^\.?/, "?.") : step;
    return result.slice(0, start) + kept + result.slice(start + written[0].length);
  }, text);
}

/** Rewrites a node's references to fields of `owner`, which is a path such as `["start", "payload"]`. */
export function withRenamedFields(node: PipelineNode, owner: readonly string[], renames: Renames): PipelineNode {
  let config: Json | undefined = node.config;
  for (const { path, text } of templatesIn(NODE_DEFINITIONS.get(node.type)?.fields ?? {}, node.config ?? {})) {
    if (text.includes(owner[0] ?? "")) config = withValueAt(config, path, renamedInText(text, owner, renames));
  }
  return config === node.config ? node : { ...node, config: asObject(config) };
}
