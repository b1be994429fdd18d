import type { AnyNode, BinaryExpression, Identifier, LogicalExpression } from "acorn";
import { fail, readRoot } from "../runtime/budget.ts";
import { BINARY_OPERATORS, UNARY_OPERATORS } from "../runtime/operators.ts";
import { isMissing, type Primitive, readMember, toFieldName, type Value } from "../runtime/values.ts";
import { CONSTANTS, isNamed, type Path, splitPath, unchained } from "../syntax/paths.ts";
import type { Context, Evaluate, Frame } from "./context.ts";
import { compileArrow, compileCall } from "./functions.ts";
import { compileList, compileObject, compileTemplateLiteral } from "./literals.ts";

export function readPath(start: Value, steps: Path): Value {
  let value = start;
  for (let i = 0; i < steps.length; i++) value = readMember(value, steps[i] as string | number);
  return value;
}

function compileName(node: Identifier, { expression, within }: Context): Evaluate {
  const { name } = node;
  const arrow = expression.parameters.get(node);
  if (!arrow) {
    const constant = CONSTANTS.get(name);
    return CONSTANTS.has(name) ? () => constant : () => readRoot(name);
  }
  const slot = arrow.slots.get(name) as number;
  let hops = 0;
  for (let inner = within; inner !== arrow; inner = inner?.outer) hops++;
  if (hops === 0) return (frame) => frame.slots[slot];
  return (frame) => {
    let owner = frame;
    for (let hop = 0; hop < hops; hop++) owner = owner.outer as Frame;
    return owner.slots[slot];
  };
}

/** Like `compileNode`, but a missing field is undefined, as `typeof` and `=== undefined` need it. */
function compileRead(chained: AnyNode, context: Context): Evaluate {
  const node = unchained(chained);
  const global = context.expression.globals.get(node);
  if (global) return () => global.run;
  if (node.type === "Identifier") return compileName(node, context);
  if (node.type !== "MemberExpression") return compileNode(node, context);
  const { base, steps } = splitPath(node);
  const [first] = steps;
  if (first !== undefined) {
    const start = compileRead(base, context);
    return steps.length === 1 ? (frame) => readMember(start(frame), first) : (frame) => readPath(start(frame), steps);
  }
  const owner = compileNode(node.object, context);
  const member = compileNode(node.property, context);
  return (frame) => {
    const value = owner(frame);
    const name = member(frame);
    return readMember(value, typeof name === "number" && name >>> 0 === name ? name : toFieldName(name));
  };
}

function compileIsUndefined(node: AnyNode, context: Context): Evaluate<boolean> {
  const read = compileRead(node, context);
  // A parameter may have been given a missing field, which is null by then.
  return node.type === "Identifier" ? (frame) => isMissing(read(frame)) : (frame) => read(frame) === undefined;
}

function compileBinary({ operator, left, right }: BinaryExpression, context: Context): Evaluate {
  const isUndefined = (node: AnyNode) => isNamed(node, "undefined") && !context.expression.parameters.has(node);
  if ((operator === "===" || operator === "!==") && (isUndefined(left) || isUndefined(right))) {
    const test = compileIsUndefined(isUndefined(left) ? right : left, context);
    return operator === "===" ? test : (frame) => !test(frame);
  }
  const apply = BINARY_OPERATORS[operator] ?? fail(`There is no operator ${operator}.`);
  const a = compileNode(left, context);
  const b = compileNode(right, context);
  return (frame) => apply(a(frame), b(frame));
}

function compileLogical({ operator, left, right }: LogicalExpression, context: Context): Evaluate {
  const a = compileNode(left, context);
  const b = compileNode(right, context);
  if (operator === "&&") return (frame) => a(frame) && b(frame);
  return operator === "||" ? (frame) => a(frame) || b(frame) : (frame) => a(frame) ?? b(frame);
}

/** Turns a checked tree into a closure. */
export function compileNode(node: AnyNode, context: Context): Evaluate {
  switch (node.type) {
    case "Literal": {
      const value = context.expression.patterns.get(node) ?? (node.value as Primitive);
      return () => value;
    }
    case "Identifier":
    case "MemberExpression": {
      const read = compileRead(node, context);
      const isOwnValue =
        node.type === "Identifier" && (context.expression.parameters.has(node) || CONSTANTS.has(node.name));
      return isOwnValue ? read : (frame) => read(frame) ?? null;
    }
    case "ChainExpression":
      return compileNode(node.expression, context);
    case "TemplateLiteral":
      return compileTemplateLiteral(node, context);
    case "ArrayExpression":
      return compileList(node.elements, context);
    case "ObjectExpression":
      return compileObject(node, context);
    case "ArrowFunctionExpression":
      return compileArrow(node, context);
    case "CallExpression":
      return compileCall(node, context);
    case "UnaryExpression": {
      const apply = UNARY_OPERATORS[node.operator] ?? fail(`There is no operator ${node.operator}.`);
      const operand = (node.operator === "typeof" ? compileRead : compileNode)(node.argument, context);
      return (frame) => apply(operand(frame));
    }
    case "BinaryExpression":
      return compileBinary(node, context);
    case "LogicalExpression":
      return compileLogical(node, context);
    case "ConditionalExpression": {
      const test = compileNode(node.test, context);
      const yes = compileNode(node.consequent, context);
      const no = compileNode(node.alternate, context);
      return (frame) => (test(frame) ? yes(frame) : no(frame));
    }
    case "SequenceExpression": {
      const parts = node.expressions.map((part) => compileNode(part, context));
      return (frame) => parts.reduce<Value>((_, part) => part(frame), undefined);
    }
    default:
      return fail(`${node.type} passed the check but cannot be compiled.`);
  }
}
