import type { AnyNode } from "acorn";
import { GLOBAL_ROOTS } from "../library/index.ts";
import { staticName } from "./paths.ts";
import { type Resolved, resolveTemplate } from "./resolve.ts";

const SPELLING = new Set(["start", "end", "raw"]);

function shapeOf({ tree, references }: Resolved, fieldName: (name: string) => string): string {
  const isInPath = ({ start }: AnyNode) => references.some(({ root, end }) => root.start <= start && start < end);
  return JSON.stringify(tree, (key, part: AnyNode | null) => {
    if (SPELLING.has(key)) return undefined;
    if (part?.type !== "MemberExpression") return part;
    const name = staticName(part)?.toString();
    return name === undefined ? part : [part.object, isInPath(part.property) ? name : fieldName(name)];
  });
}

/**
 * Two texts have the same shape if they differ only in how their expressions are spaced, quoted and commented.
 * `fieldName` stands for each field that is read other than by a path from a node, such as that of a function's parameter.
 */
export function templateShape(text: string, fieldName: (name: string) => string): string {
  const { resolved, errors } = resolveTemplate(text, { names: GLOBAL_ROOTS });
  const expressions = errors.length > 0 ? [] : resolved;
  const parts = expressions.flatMap((one, index) => [
    text.slice(expressions[index - 1]?.to ?? 0, one.from),
    shapeOf(one, fieldName),
  ]);
  return JSON.stringify([...parts, text.slice(expressions.at(-1)?.to ?? 0)]);
}
