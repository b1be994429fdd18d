import type { AnyNode } from "acorn";
import type { Value } from "../runtime/values.ts";
import type { Arrow, Resolved } from "../syntax/resolve.ts";

/** The parameters of one call of an arrow function. */
export interface Frame {
  slots: Value[];
  outer: Frame | undefined;
}

export type Evaluate<Result = Value> = (frame: Frame) => Result;

/** Where in an expression the compiler stands. */
export interface Context {
  expression: Resolved;
  within: Arrow | undefined;
  compile(node: AnyNode, context: Context): Evaluate;
}
