import { closure } from "@signalbox/engine";
import { wirePath } from "@signalbox/expressions";
import type { PipelineNode } from "@signalbox/model";
import { templatesIn, withValueAt } from "@signalbox/nodes";
import type { Outline } from "../in-memory/outline.ts";

/** The names of fields that the pipelines in play use. Names are enough to choose what is worth trying. */
export interface NamesInUse {
  /** Those that stand in some expression's path. */
  read: ReadonlySet<string>;
  /** Those that are wired to a field which refuses a missing value, directly or by way of `vars` or a payload. */
  needed: ReadonlySet<string>;
}

function refusesNull(outline: Outline, node: PipelineNode, path: readonly (string | number)[]): boolean {
  // A schema takes any key or date, and the node refuses a missing one as it runs.
  if (["key", "until"].includes(String(path.at(-1))) || path.at(-2) === "keys") return true;
  const { error } = outline.definition(node.id).schema.safeParse(withValueAt(node.config ?? {}, path, null));
  return error?.issues.some((issue) => issue.path.join(".") === path.join(".")) ?? false;
}

export function namesInUse(outlines: Outline[]): NamesInUse {
  const wires = outlines.flatMap((outline) => {
    const { nodes } = outline;
    const names = new Set(nodes.keys());
    return [...nodes.values()].flatMap((node) =>
      templatesIn(outline.definition(node.id).fields, node.config ?? {}).flatMap(({ path, text }) => {
        const from = wirePath(text, { names })?.slice(1);
        return from ? { from, into: String(path.at(-1)), isRefused: refusesNull(outline, node, path) } : [];
      }),
    );
  });
  const paths = outlines.flatMap((outline) => [...outline.nodes.keys()].flatMap((node) => outline.readsOf(node)));
  return {
    read: new Set(paths.flatMap(({ path }) => path)),
    needed: closure(
      wires.flatMap(({ from, isRefused }) => (isRefused ? from : [])),
      (name) => wires.flatMap(({ from, into }) => (into === name ? from : [])),
    ),
  };
}
