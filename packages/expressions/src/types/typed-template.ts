import type { JsonSchema } from "@signalbox/model";
import type { AnyNode } from "acorn";
import { GLOBAL_ROOTS } from "../library/index.ts";
import { type Path, pathExpression, splitPath, staticName, unchained } from "../syntax/paths.ts";
import { type NameOptions, type Resolved, resolveTemplate } from "../syntax/resolve.ts";
import { childrenOf } from "../syntax/supported.ts";
import { type Span, soleExpression, withEdits } from "../syntax/template.ts";
import { Inference, type TypeOfRoot } from "./infer-type.ts";

/** One name that an expression reads from a value. */
export interface FieldRead {
  name: string;
  owner: JsonSchema;
  /** The value as it is written, such as `start.payload` or `line`. */
  ownerText: string;
  /** Its path, if that starts at a free name. */
  ownerPath: Path | undefined;
  /** The edit of the text that reads another name here. */
  renamed(name: string): Span & { text: string };
}

/** The text, reading `name` at each of these reads of it. */
export const withReadsRenamed = (text: string, reads: FieldRead[], name: string): string =>
  withEdits(
    text,
    reads.map((read) => read.renamed(name)),
  );

/** A text that is parsed once, and can then be typed again and again as what it reads changes. */
export interface TypedTemplate {
  type(typeOfRoot: TypeOfRoot): JsonSchema;
  reads(typeOfRoot: TypeOfRoot): FieldRead[];
}

function readsIn(text: string, expression: Resolved, typeOfRoot: TypeOfRoot): FieldRead[] {
  const inference = new Inference(expression, typeOfRoot);
  const { offset } = expression;
  const source = ({ start, end }: AnyNode) => text.slice(offset + start, offset + end);
  const reads: FieldRead[] = [];

  function readPattern(pattern: AnyNode, owner: JsonSchema): void {
    for (const property of pattern.type === "ObjectPattern" ? pattern.properties : []) {
      if (property.type !== "Property") continue;
      const name = staticName(property);
      if (name === undefined) continue;
      const { key, shorthand } = property;
      const renamed = (other: string) => ({
        from: offset + key.start,
        to: offset + key.end,
        text: pathExpression(["", other]).replace(/^\./, "") + (shorthand ? `: ${name}` : ""),
      });
      reads.push({ name: String(name), owner, ownerText: "an item", ownerPath: undefined, renamed });
    }
  }

  function visit(node: AnyNode, isCalled: boolean): void {
    if (expression.globals.has(node)) return;
    if (node.type === "CallExpression") {
      for (const { pattern, item } of inference.enterCall(node)) readPattern(pattern, item);
    }
    for (const child of childrenOf(node)) {
      if (child)
        visit(
          child,
          node.type === "CallExpression" ? child === node.callee : isCalled && node.type === "ChainExpression",
        );
    }
    const name = node.type === "MemberExpression" && !isCalled ? staticName(node) : undefined;
    if (name === undefined || node.type !== "MemberExpression") return;
    const { object, property, computed, optional } = node;
    const { base, steps } = splitPath(object);
    const isFree = base.type === "Identifier" && !expression.parameters.has(base);
    reads.push({
      name: String(name),
      owner: inference.typeOf(object),
      ownerText: source(unchained(object)),
      ownerPath: isFree ? [base.name, ...steps] : undefined,
      renamed(other) {
        const [from, to] = [offset + property.start, offset + property.end];
        if (computed) return { from, to, text: JSON.stringify(other) };
        const step = pathExpression(["", other]);
        if (step.startsWith(".") || optional) return { from, to, text: step.replace(/^\./, "") };
        return { from: text.lastIndexOf(".", from), to, text: step };
      },
    });
  }

  visit(expression.tree, false);
  return reads;
}

/** A text with an error has no known type, and reads nothing. */
export function typedTemplate(text: string, options?: NameOptions): TypedTemplate {
  const { resolved, errors } = resolveTemplate(text, options);
  if (errors.length > 0) return { type: () => ({}), reads: () => [] };
  const sole = soleExpression(text, resolved);
  return {
    type: (typeOfRoot) => (sole ? new Inference(sole, typeOfRoot).typeOf(sole.tree) : { type: "string" }),
    reads: (typeOfRoot) => resolved.flatMap((expression) => readsIn(text, expression, typeOfRoot)),
  };
}

/** The JSON Schema of a string's result, leaving aside that any value may be missing; `{}` when it is not known. */
export function inferType(text: string, typeOfRoot: TypeOfRoot): JsonSchema {
  const names = { has: (name: string) => GLOBAL_ROOTS.has(name) && typeOfRoot(name) !== undefined };
  return typedTemplate(text, { names }).type(typeOfRoot);
}
