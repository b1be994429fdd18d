import type { JournalEntry, Json, RunError, RunStatus } from "@signalbox/model";
import type { Action } from "../in-memory/steps.ts";
import type { Samples } from "../unknown/samples.ts";

/** What the rehearsed run's journal says of one thing that it did. */
export type PathEntry = Pick<JournalEntry, "kind" | "node" | "pin" | "iteration">;

/** Something that happens to a rehearsal from outside, and what the run does then. */
export interface Happening {
  kind: "start" | "signal" | "decision" | "timeout" | "delay" | "call" | "expiry";
  /** In plain words. */
  text: string;
  /** The node that it happens at: `pipeline/node` in another pipeline. */
  node: string | null;
  signal?: string;
  /** What was taken for granted about unknown data, and the symbols that this is about. */
  assumed: { text: string; symbols: string[] }[];
  path: PathEntry[];
  /** The steps of a test that make it happen. Time passing needs none. */
  actions: Action[];
}

export interface RehearsedEvent extends Happening {
  /** The earliest that it can happen on this path, in milliseconds from the start. */
  at: number;
  /** It is a timer that fires just before others that are due at the same time. */
  isAhead?: boolean;
}

export interface Ending {
  status: RunStatus;
  output: Json;
  error: RunError | null;
}

/** One way for a run to end, and the shortest sequence of events that leads there. */
export interface Outcome extends Ending {
  summary: string;
  events: RehearsedEvent[];
}

type FindingCode =
  | "signal-can-be-missed"
  | "payload-after-timeout"
  | "unreachable-node"
  | "partly-undone"
  | "pipelines-wait-on-each-other"
  | "wait-outlasts-timeout";

export interface Fact {
  code: FindingCode;
  pipeline: string;
  node: string;
  message: string;
}

export interface Finding extends Fact {
  /** The events in plain words. Empty if it needs none. */
  summary: string;
  /** The shortest sequence that shows it. */
  events: RehearsedEvent[];
}

export interface Exploration {
  outcomes: Outcome[];
  findings: Finding[];
  /** Whether every path was tried. If not, `gaps` says what was left out. */
  complete: boolean;
  gaps: string[];
  /** Why it ended with paths still to try, if it did. */
  cutShort: "stopped" | "effort" | null;
  /** What all of the exploration takes for granted about the outside. */
  assumptions: string[];
  /** How many different states it met. */
  states: number;
  samples: Samples;
}
