import type { Declarations, Json, JsonObject, JsonSchema } from "@signalbox/model";
import type { z } from "zod";
import type { Decision, Next, Park, Resumption } from "./decision.ts";

export type Family = "trigger" | "signal" | "logic" | "action";

/** How the side panel edits a field. */
export type Control =
  | { kind: "text" | "multiline" | "number" | "boolean" | "duration" }
  /** Any JSON value or expression. */
  | { kind: "value" }
  /** Names with values, such as headers. */
  | { kind: "map"; addLabel: string }
  | { kind: "select"; options: readonly { value: string; label: string }[] }
  /** One input for each parameter of the node's `signal`. */
  | { kind: "payload" }
  | { kind: "signal" | "pipeline" | "params" | "code" | "cron" | "timezone" | "webhook-path" }
  | { kind: "group"; fields: Fields }
  /** Rows that can be added and removed; `blank` is a new row. */
  | { kind: "list"; fields: Fields; addLabel: string; blank: JsonObject };

export interface Field {
  label: string;
  control: Control;
  help?: string;
  placeholder?: string;
  /** What holds when the field is left out, for the form to show. */
  fallback?: Json;
  /** Folded away until it is set or asked for. */
  advanced?: boolean;
  /** Whether the form shows it, given the fields beside it. */
  shownIf?(siblings: JsonObject): boolean;
  /** Never read as an expression. */
  literal?: boolean;
  /** Not evaluated when the node runs, but later by whoever needs it (For Each's `result`, Webhook's `dedupe`). */
  deferred?: boolean;
  /** Values put into its text are escaped. */
  escape?: "html";
  /** A curl command pasted here replaces the whole config, but for the fields that it `keeps`. */
  curl?: { keeps: readonly string[] };
}
export type Fields = Record<string, Field>;

export interface ExecutionPin {
  name: string;
  label: string;
}

/** A typed dot on a card. An input's `path` is in the config, an output's in the node's outputs. */
export interface DataPin {
  path: string[];
  label: string;
  type: JsonSchema;
}

/** How a node uses a signal. `catch` is a wait for which saved signals count. */
export interface SignalUse {
  signal: string;
  role: "emit" | "start" | "session" | "handle" | "wait" | "catch";
  /** As written, so possibly an expression. */
  key?: Json;
}

/** A piece of a card's sentence. */
export type SummaryPart = string | { strong: string } | { code: string };

/** A mistake in a config that its schema cannot see. */
export interface Mistake {
  /** The path of the field, such as `cases.1.name`. */
  field: string;
  message: string;
}

export interface StepContext {
  now: number;
}

/**
 * All there is to know about a type of node. Members that take `written` get the config as it stands in the file:
 * with expressions, and in a draft possibly incomplete or wrong, so they never throw.
 */
export interface NodeDefinition<Config = JsonObject> {
  type: string;
  title: string;
  family: Family;
  /** The name of a Lucide icon, such as `hourglass`. */
  icon: string;
  help: string;
  /** The id and config of a node that is new on the canvas. */
  initial: { id: string; config?: JsonObject };
  /** The config once its expressions are evaluated. Publishing applies it to the parts that hold none. */
  schema: z.ZodType<Config>;
  fields: Fields;
  /** Whether its expressions may read `secrets`. */
  readsSecrets?: boolean;
  /** Whether it makes an outside call, which a test run skips if the node has a pinned sample. */
  callsOutside?: boolean;
  /** Whether it ends the run, and so lets handlers finish first. */
  completesRun?: boolean;
  /** Every execution pin that leaves it, `out` and `error` too. */
  pins(written: JsonObject): ExecutionPin[];
  inputs(written: JsonObject, declarations: Declarations): DataPin[];
  outputs(written: JsonObject, declarations: Declarations): DataPin[];
  signals?(written: JsonObject): SignalUse[];
  summary(written: JsonObject): SummaryPart[];
  /** Rules between fields, or about how one is written. */
  mistakes?(written: JsonObject): Mistake[];
  /** What only one node of a pipeline may do, as in "handles Paid". */
  claim?(written: JsonObject): string | undefined;
  /** Rewrites a config that was published under older rules, so that it goes on doing what it did. */
  upgrade?(written: JsonObject): JsonObject;
  /** A trigger has none: whatever starts it gives its outputs. */
  run?(config: Config, context: StepContext): Decision;
  /** Goes on after a decision that was not `next`. */
  resume?(config: Config, resumption: Resumption, context: StepContext): Next | Park;
}

/** Forgets a definition's own config type. That is sound because `run` and `resume` get what `schema` gives. */
export const defineNode = <Config>(definition: NodeDefinition<Config>): NodeDefinition =>
  definition as unknown as NodeDefinition;

export const isTrigger = (definition: NodeDefinition): boolean => definition.run === undefined;
