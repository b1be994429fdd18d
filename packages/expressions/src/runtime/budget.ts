import { Fault, type Json, LIMITS } from "@signalbox/model";
import type { Calendars } from "@signalbox/model/calendar";

export interface Scope {
  /** The value of a top-level name; undefined reads as null. Whatever it throws passes through unchanged. */
  read(name: string): Json | undefined;
  now: number;
  random(): number;
  calendars?: Calendars;
}

// Work is counted and not timed, so an expression passes or fails alike on every machine. A unit is 1 to 3 ns.
export const WORK = 200_000_000;
export const BYTES = 128 * 2 ** 20;
/** Levels of syntax that may be under evaluation at once: well inside the stack of any JavaScript engine. */
const LEVELS = 2000;

/** What one evaluation has left. */
class Budget {
  work = WORK;
  bytes = BYTES;
  levels = LEVELS;
  /** Characters that `+` has joined and that the JavaScript engine may not have copied yet. */
  uncopied = 0;
  remembered: Map<string, unknown> | undefined = undefined;
  thrownByScope: unknown = undefined;
  /** The expression under evaluation, for messages. */
  source = "";
  constructor(readonly scope: Scope) {}
}

// Evaluation is synchronous, so the current budget need not be handed to every function.
let budget = new Budget({ read: () => undefined, now: 0, random: () => 0 });

export function fail(message: string): never {
  throw new Error(message);
}

/** Runs one evaluation on a fresh budget, and turns whatever goes wrong in it into a Fault. */
export function withBudget<Result>(scope: Scope, evaluate: () => Result): Result {
  const outer = budget;
  budget = new Budget(scope);
  try {
    return evaluate();
  } catch (error) {
    if (error === budget.thrownByScope || !(error instanceof Error)) throw error;
    const cause = error.message.endsWith(".") ? error.message : `${error.message}.`;
    throw new Fault("expression-failed", `${cause} In ${budget.source}`);
  } finally {
    budget = outer;
  }
}

export function beginExpression(source: string): void {
  budget.source = source;
}

export const currentScope = (): Scope => budget.scope;

export function readRoot(name: string): Json | undefined {
  try {
    return budget.scope.read(name);
  } catch (error) {
    budget.thrownByScope = error;
    throw error;
  }
}

export function spend(work: number): void {
  budget.work -= work;
  if (budget.work < 0) fail("The expression does too much work. Use a Code node or For Each for a job of this size.");
}

export function allocate(bytes: number): void {
  budget.bytes -= bytes;
  if (budget.bytes < 0) fail("The expression needs too much memory. Use a Code node for a job of this size.");
}

export function descend(levels: number): void {
  budget.levels -= levels;
  if (budget.levels < 0) fail("The expression's functions call each other too deeply.");
}

export function ascend(levels: number): void {
  budget.levels += levels;
}

export function makeItems(count: number): void {
  spend(count * 4);
  allocate(count * 12);
}

export function makeList(count: number): void {
  spend(10);
  allocate(80);
  makeItems(count);
}

/** Fields whose names are known only at run time, which makes their object a hash table. */
export function makeFields(count: number): void {
  spend(count * 100);
  allocate(count * 48);
}

function checkLength(length: number): void {
  if (length > LIMITS.valueBytes) fail("The text would be larger than 16 MiB.");
}

export function makeText(length: number): void {
  checkLength(length);
  spend(10 + length);
  allocate(24 + length * 2);
}

/**
 * Engines join texts without copying them, and copy when the result is first read. Charging the same way keeps
 * `reduce((all, line) => all + line)` linear, and still makes every copy count.
 */
export function joinTexts(left: string, right: string): string {
  const length = left.length + right.length;
  checkLength(length);
  spend(8);
  allocate(32);
  budget.uncopied += length;
  return left + right;
}

/** Pays for the copy that reading any part of a text may set off. */
export function touch(text: string): string {
  if (budget.uncopied > 0) {
    const copied = Math.min(budget.uncopied, text.length);
    budget.uncopied -= copied;
    spend(copied);
    allocate(copied * 2);
  }
  return text;
}

/** Pays for reading all of a text. */
export function scan(text: string, workPerCharacter = 1): string {
  spend(text.length * workPerCharacter);
  return touch(text);
}

/** Makes something costly, such as a collator, once in an evaluation. */
export function remember<Made>(key: string, work: number, make: () => Made): Made {
  budget.remembered ??= new Map();
  if (!budget.remembered.has(scan(key, 4))) {
    spend(work);
    budget.remembered.set(key, make());
  }
  return budget.remembered.get(key) as Made;
}
