import { fail, joinTexts, spend, touch } from "./budget.ts";
import { isMissing, kindOf, toFieldName, toNumber, toPrimitive, toText, type Value } from "./values.ts";

export function strictlyEqual(left: Value, right: Value): boolean {
  if (typeof left === "string" && typeof right === "string" && left.length === right.length) {
    spend(2 + (left.length >> 2));
    return touch(left) === touch(right);
  }
  return left === right;
}

function looselyEqual(left: Value, right: Value): boolean {
  if (isMissing(left) || isMissing(right)) return isMissing(left) && isMissing(right);
  if (typeof left === typeof right) return strictlyEqual(left, right);
  const a = toPrimitive(left);
  const b = toPrimitive(right);
  return typeof a === typeof b ? strictlyEqual(a, b) : toNumber(a) === toNumber(b);
}

/** Negative, zero or positive; NaN if the two have no order. */
export function compare(left: Value, right: Value): number {
  if (typeof left === "number" && typeof right === "number") return left === right ? 0 : left - right;
  const a = toPrimitive(left);
  const b = toPrimitive(right);
  if (typeof a !== "string" || typeof b !== "string") return compare(toNumber(a), toNumber(b));
  spend(10 + Math.min(a.length, b.length));
  return touch(a) < touch(b) ? -1 : a === b ? 0 : 1;
}

function add(left: Value, right: Value): Value {
  if (typeof left === "number" && typeof right === "number") return left + right;
  const a = toPrimitive(left);
  const b = toPrimitive(right);
  return typeof a === "string" || typeof b === "string" ? joinTexts(toText(a), toText(b)) : Number(a) + Number(b);
}

function remainder(left: number, right: number): number {
  // The processor divides bit by bit.
  spend(Math.abs(left / right) > Number.MAX_SAFE_INTEGER ? 3000 : 8);
  return left % right;
}

function power(base: number, exponent: number): number {
  spend(30);
  return base ** exponent;
}

function isIn(name: Value, owner: Value): boolean {
  if (isMissing(owner)) return false;
  if (typeof owner !== "object") fail(`"in" looks in an object or a list, not in ${kindOf(owner)}.`);
  return Object.hasOwn(owner, toFieldName(name));
}

export const BINARY_OPERATORS: Record<string, (left: Value, right: Value) => Value> = {
  "===": strictlyEqual,
  "!==": (a, b) => !strictlyEqual(a, b),
  "==": looselyEqual,
  "!=": (a, b) => !looselyEqual(a, b),
  "<": (a, b) => compare(a, b) < 0,
  "<=": (a, b) => compare(a, b) <= 0,
  ">": (a, b) => compare(a, b) > 0,
  ">=": (a, b) => compare(a, b) >= 0,
  "+": add,
  "-": (a, b) => toNumber(a) - toNumber(b),
  "*": (a, b) => toNumber(a) * toNumber(b),
  "/": (a, b) => toNumber(a) / toNumber(b),
  "%": (a, b) => remainder(toNumber(a), toNumber(b)),
  "**": (a, b) => power(toNumber(a), toNumber(b)),
  "&": (a, b) => toNumber(a) & toNumber(b),
  "|": (a, b) => toNumber(a) | toNumber(b),
  "^": (a, b) => toNumber(a) ^ toNumber(b),
  "<<": (a, b) => toNumber(a) << toNumber(b),
  ">>": (a, b) => toNumber(a) >> toNumber(b),
  ">>>": (a, b) => toNumber(a) >>> toNumber(b),
  in: isIn,
};

export const UNARY_OPERATORS: Record<string, (operand: Value) => Value> = {
  "!": (operand) => !operand,
  "-": (operand) => -toNumber(operand),
  "+": toNumber,
  "~": (operand) => ~toNumber(operand),
  typeof: (operand) => typeof operand,
  void: () => undefined,
};
