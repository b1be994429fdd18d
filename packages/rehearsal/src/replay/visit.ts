import type { CompiledNode } from "@signalbox/engine";
import { Fault, type JournalEntry, type JsonObject } from "@signalbox/model";
import type { Decision } from "@signalbox/nodes";
import type { Decided } from "./decide.ts";
import type { Frame, Moment } from "./memory.ts";
import type { Pair } from "./pairing.ts";

/** One execution of a node, from its first entry in the journal to its last. */
export interface Visit {
  pair: Pair;
  frame: Frame;
  since: number;
  /** The input that the journal has for it. */
  input: JsonObject | undefined;
  before: Decided;
  after: Decided;
  /** The draft's node is given another config than the run's was. */
  isEdited: boolean;
  /** Its latest park, and whether it had one before that. */
  park?: number;
  parkedAgain?: boolean;
  /** By index, each as it was at its latest entry. */
  iterations: Map<number, Moment>;
}

/** How a step ends. A Finish has no pin. */
export interface Exit {
  pin: string | undefined;
  outputs: JsonObject;
  vars?: JsonObject;
}

export const timeOf = ({ at }: JournalEntry): number => Date.parse(at);

/** Something came from outside to a wait or a handler. */
export const isArrival = ({ kind }: JournalEntry): boolean => kind === "event" || kind === "decision";

/** Nothing but time can end it. */
export const isPause = (decision: Decision | Fault): boolean =>
  isDecision(decision, "park") &&
  decision.rule === "first" &&
  decision.subscriptions.length === 0 &&
  !decision.question;

export const exitIn = ({ pin, output = {} }: JournalEntry): Exit => ({ pin, outputs: output });

export const isDecision = <Kind extends Decision["do"]>(
  decision: Decision | Fault,
  kind: Kind,
): decision is Extract<Decision, { do: Kind }> => !(decision instanceof Fault) && decision.do === kind;

const failure = ({ code, message, details }: Fault, outputs?: JsonObject): Exit => ({
  pin: "error",
  outputs: { ...outputs, error: { code, message, ...details } },
});

/** It gives none for a decision that needs something from outside the node. */
export function exitBy({ targets }: CompiledNode, decision: Decision | Fault): Exit | undefined {
  if (decision instanceof Fault) return failure(decision);
  if (decision.do === "finish") return { pin: undefined, outputs: {} };
  if (decision.do !== "next") return undefined;
  const { pin = "out", orOut, orFail, outputs = {}, vars } = decision;
  if (orFail && !targets.has(pin)) return failure(orFail, outputs);
  return { pin: orOut && !targets.has(pin) ? "out" : pin, outputs, vars };
}
