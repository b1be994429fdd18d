import type { AnyNode, ObjectExpression, Property, TemplateLiteral } from "acorn";
import { copyFields } from "../library/collections.ts";
import { allocate, joinTexts, makeFields, makeItems, makeList, spend } from "../runtime/budget.ts";
import { type Fields, toFieldName, toItems, toText, type Value, writeField } from "../runtime/values.ts";
import { staticName } from "../syntax/paths.ts";
import type { Context, Evaluate, Frame } from "./context.ts";

/** The items of a list, or the arguments of a call. */
export function compileItems(nodes: (AnyNode | null)[], context: Context): Evaluate<Value[]> {
  const parts = nodes.map((node) => ({
    spread: node?.type === "SpreadElement",
    evaluate: node ? context.compile(node.type === "SpreadElement" ? node.argument : node, context) : () => undefined,
  }));
  if (!parts.some(({ spread }) => spread)) return (frame) => parts.map(({ evaluate }) => evaluate(frame));
  return (frame) => {
    const pieces = parts.map(({ spread, evaluate }) => {
      const items = spread ? toItems(evaluate(frame)) : [evaluate(frame)];
      makeItems(items.length);
      return items;
    });
    spend(30);
    return ([] as Value[]).concat(...pieces);
  };
}

export function compileList(nodes: (AnyNode | null)[], context: Context): Evaluate {
  const items = compileItems(nodes, context);
  return (frame) => {
    makeList(nodes.length);
    return items(frame);
  };
}

export function compileFieldName(
  property: Pick<Property, "type" | "key" | "computed">,
  context: Context,
): Evaluate<string> {
  const written = staticName(property)?.toString();
  if (written !== undefined) return () => written;
  const name = context.compile(property.key, context);
  return (frame) => {
    makeFields(1);
    return toFieldName(name(frame));
  };
}

/** An object with more fields becomes a hash table. */
const MOST_QUICK_FIELDS = 16;

export function compileObject(node: ObjectExpression, context: Context): Evaluate {
  const writers = node.properties.map((property): ((target: Fields, frame: Frame) => void) => {
    if (property.type === "SpreadElement") {
      const source = context.compile(property.argument, context);
      return (target, frame) => copyFields(target, source(frame));
    }
    const name = compileFieldName(property, context);
    const value = context.compile(property.value, context);
    return (target, frame) => writeField(target, name(frame), value(frame));
  });
  return (frame) => {
    spend(10 + writers.length * 8);
    allocate(56 + writers.length * 12);
    if (writers.length > MOST_QUICK_FIELDS) makeFields(writers.length);
    const result: Fields = {};
    for (const write of writers) write(result, frame);
    return result;
  };
}

export function compileTemplateLiteral({ quasis, expressions }: TemplateLiteral, context: Context): Evaluate {
  const [head = "", ...tails] = quasis.map(({ value }) => value.cooked ?? "");
  const parts = expressions.map((part, i) => ({ evaluate: context.compile(part, context), tail: tails[i] ?? "" }));
  return (frame) =>
    parts.reduce((text, { evaluate, tail }) => joinTexts(joinTexts(text, toText(evaluate(frame))), tail), head);
}
