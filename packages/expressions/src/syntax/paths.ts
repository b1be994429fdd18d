import { RESERVED_NODE_IDS } from "@signalbox/model";
import type { AnyNode, Identifier, MemberExpression, Property } from "acorn";
import { parseLeading } from "./template.ts";

export type Path = (string | number)[];

export const CONSTANTS: ReadonlyMap<string, number | undefined> = new Map([
  ["undefined", undefined],
  ["NaN", Number.NaN],
  ["Infinity", Number.POSITIVE_INFINITY],
]);
const IDENTIFIER = /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u;

/** Whether a name may be a node's id: one that an expression can read. */
export function isNodeId(name: string): boolean {
  if (!IDENTIFIER.test(name) || CONSTANTS.has(name) || RESERVED_NODE_IDS.includes(name)) return false;
  try {
    return parseLeading(name).tree.type === "Identifier";
  } catch {
    return false;
  }
}

/** Writes a path as an expression, without braces. */
export function pathExpression([root = "", ...steps]: Path): string {
  const written = steps.map((step) => {
    if (/^(0|[1-9]\d{0,14})$/.test(String(step))) return `[${step}]`;
    return IDENTIFIER.test(String(step)) ? `.${step}` : `[${JSON.stringify(String(step))}]`;
  });
  return root + written.join("");
}

/** The name of a member or a field, if it is written out. */
export function staticName(
  node: MemberExpression | Pick<Property, "type" | "key" | "computed">,
): string | number | undefined {
  const key = node.type === "MemberExpression" ? node.property : node.key;
  if (key.type === "Identifier" && !node.computed) return key.name;
  if (key.type === "Literal" && (typeof key.value === "string" || typeof key.value === "number")) return key.value;
  return undefined;
}

/** Reading through null gives null anyway, so `a?.b` is `a.b`. */
export const unchained = (node: AnyNode): AnyNode => (node.type === "ChainExpression" ? node.expression : node);

/** Splits `a.b[0]` into what it starts from and the names that are written out after that. */
export function splitPath(node: AnyNode): { base: AnyNode; steps: Path } {
  const steps: Path = [];
  let base = unchained(node);
  while (base.type === "MemberExpression") {
    const name = staticName(base);
    if (name === undefined) break;
    steps.push(name);
    base = unchained(base.object);
  }
  return { base, steps: steps.reverse() };
}

export const isNamed = (node: AnyNode, name: string): node is Identifier =>
  node.type === "Identifier" && node.name === name;
