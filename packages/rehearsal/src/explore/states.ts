import type { AnyRow, TableName } from "@signalbox/engine";
import type { Rehearsal } from "../in-memory/rehearsal.ts";
import type { Fingerprint } from "./fingerprint.ts";
import type { Trace } from "./observer.ts";
import type { Move } from "./outside.ts";
import type { Ending, Fact, Happening } from "./results.ts";

/** The engine's rows at rest, whatever the time. */
export interface State extends Omit<Fingerprint, "text"> {
  tables: [TableName, Map<string, AnyRow>][];
  runId: string | undefined;
  /** What the pipelines have emitted that a Wait for Signal could miss. See `missedSignals`. */
  emitted: string[];
  decided: Trace["decided"];
  waits: ReturnType<Rehearsal["waits"]>;
  /** The transitions that are worked out: under "" those by the outside, else by the timers that fire. */
  transitions: Map<string, Transition[]>;
  /** How many events led to it first. */
  age: number;
}

export interface Transition {
  /** Signals that come early, and then the event that moves the runs. */
  events: Happening[];
  once?: boolean;
  to: State | Ending;
  /** For each timer of `to`: its index before or, if it is new, minus its place among the new ones, from -1. */
  timers: number[];
  facts: (Fact & { lost?: Happening })[];
}

/** One try of a move. */
export interface Attempt {
  early: Move[];
  ways: number[];
  /** Signals that the first so many waits of the try could have had early have been thought of. */
  settled: number;
}
