import type { AnyNode, ArrowFunctionExpression, CallExpression, ObjectPattern } from "acorn";
import { copyFields } from "../library/collections.ts";
import { methodNamed, NO_METHOD } from "../library/index.ts";
import { allocate, ascend, descend, fail, makeFields, makeList, spend } from "../runtime/budget.ts";
import { isMissing, kindOf, readMember, toFieldName, toItems, type Value } from "../runtime/values.ts";
import { staticName, unchained } from "../syntax/paths.ts";
import type { Arrow } from "../syntax/resolve.ts";
import type { Context, Evaluate, Frame } from "./context.ts";
import { compileFieldName, compileItems } from "./literals.ts";

type Bind = (value: Value, frame: Frame) => void;

function compileListPattern(elements: (AnyNode | null)[], context: Context): Bind {
  const binders = elements.map((element, index): ((items: Value[], frame: Frame) => void) => {
    if (!element) return () => {};
    const bind = compilePattern(element.type === "RestElement" ? element.argument : element, context);
    if (element.type !== "RestElement") return (items, frame) => bind(items[index], frame);
    return (items, frame) => {
      makeList(items.length);
      bind(items.slice(index), frame);
    };
  });
  return (value, frame) => {
    const items = toItems(value ?? []);
    for (const bind of binders) bind(items, frame);
  };
}

function compileObjectPattern({ properties }: ObjectPattern, context: Context): Bind {
  const fields = properties.flatMap((property) => {
    if (property.type === "RestElement") return [];
    const missing = property.value.type === "AssignmentPattern" ? undefined : null;
    return { name: compileFieldName(property, context), bind: compilePattern(property.value, context), missing };
  });
  const last = properties.at(-1);
  const bindRest = last?.type === "RestElement" ? compilePattern(last.argument, context) : undefined;
  return (value, frame) => {
    if (bindRest) makeFields(fields.length + 1);
    const rest = bindRest && copyFields({}, value);
    for (const { name, bind, missing } of fields) {
      const taken = name(frame);
      const field = readMember(value, taken);
      bind(field === undefined ? missing : field, frame);
      if (rest) delete rest[taken];
    }
    bindRest?.(rest, frame);
  };
}

function compilePattern(pattern: AnyNode, context: Context): Bind {
  if (pattern.type === "ArrayPattern") return compileListPattern(pattern.elements, context);
  if (pattern.type === "ObjectPattern") return compileObjectPattern(pattern, context);
  if (pattern.type === "AssignmentPattern") {
    const bind = compilePattern(pattern.left, context);
    const fallback = context.compile(pattern.right, context);
    return (value, frame) => bind(value === undefined ? fallback(frame) : value, frame);
  }
  const slot = (pattern.type === "Identifier" && context.within?.slots.get(pattern.name)) || 0;
  return (value, frame) => {
    frame.slots[slot] = value;
  };
}

export function compileArrow(node: ArrowFunctionExpression, outerContext: Context): Evaluate {
  const arrow = outerContext.expression.arrows.get(node) as Arrow;
  const context = { ...outerContext, within: arrow };
  const body = context.compile(node.body, context);
  // Plain parameters need no binding: the arguments are the frame.
  const bind = node.params.every(({ type }) => type === "Identifier")
    ? undefined
    : compileListPattern(node.params, context);
  let framesKept = 0;
  let slotsKept = 0;
  for (let kept = arrow.outer; kept; kept = kept.outer) {
    framesKept++;
    slotsKept += kept.slots.size;
  }
  // A call pays for every step in the body at once, so the steps themselves need not count.
  const work = 10 + arrow.size * ((bind ? 6 : 3) + (framesKept >> 2));
  const levels = 3 + arrow.height;
  return (outer) => {
    allocate(96 + framesKept * 48 + slotsKept * 8);
    return (args) => {
      spend(work);
      descend(levels);
      const frame = { slots: bind ? [] : args, outer };
      bind?.(args, frame);
      const result = body(frame);
      ascend(levels);
      return result;
    };
  };
}

export function compileCall(node: CallExpression, context: Context): Evaluate {
  const callee = unchained(node.callee);
  const args = compileItems(node.arguments, context);
  if (callee.type !== "MemberExpression" || context.expression.globals.has(callee)) {
    const target = context.compile(callee, context);
    const named = callee.type === "Identifier" ? callee.name : "What is called";
    return (frame) => {
      const call = target(frame);
      if (typeof call === "function") return call(args(frame));
      return node.optional && isMissing(call) ? null : fail(`${named} is not a function.`);
    };
  }
  const owner = context.compile(callee.object, context);
  const written = staticName(callee)?.toString();
  const writtenMethod = written === undefined ? undefined : methodNamed(written);
  const computed = written === undefined ? context.compile(callee.property, context) : undefined;
  return (frame) => {
    const receiver = owner(frame);
    if (isMissing(receiver)) return null;
    const name = written ?? toFieldName(computed?.(frame));
    const field = typeof receiver === "object" && !Array.isArray(receiver) ? readMember(receiver, name) : undefined;
    if (typeof field === "function") return field(args(frame));
    const result = (writtenMethod ?? methodNamed(name))(receiver, args(frame));
    if (result !== NO_METHOD) return result;
    return node.optional ? null : fail(`There is no method ${written ?? "of that name"} on ${kindOf(receiver)}.`);
  };
}
