import type {
  Declarations,
  Json,
  JsonObject,
  JsonSchema,
  McpListing,
  McpServer,
  OperationName,
  Param,
  Signature,
} from "@signalbox/model";
import type { Calendars } from "@signalbox/model/calendar";
import type { z } from "zod";
import type { Decision, OutsideCall, Resumption, ToolCall } from "./decision.ts";

export type Family = "trigger" | "signal" | "logic" | "action";

/** How the side panel edits a field. */
export type Control =
  | { kind: "text" | "multiline" | "number" | "boolean" }
  /** With `working`, it can count by a calendar. */
  | { kind: "duration"; working?: boolean }
  /** Any JSON value or expression. */
  | { kind: "value" }
  /** Names with values, such as headers. */
  | { kind: "map"; addLabel: string; ignoresCase?: boolean }
  | { kind: "select"; options: readonly { value: string; label: string }[] }
  /** One input for each parameter of the node's `signal`. */
  | { kind: "payload" }
  | { kind: "signal" | "pipeline" | "params" | "code" | "cron" | "timezone" | "webhook-path" | "form-path" }
  /** The name of one of the server's connections, with a way to connect it. */
  | { kind: "connection" }
  /** The name by which a row of a list is read in the node's outputs. Left out, that is the row's `signal`. */
  | { kind: "label" }
  | { kind: "group"; fields: Fields }
  /** An object that a connector's document describes. It can have further fields, or be one expression. */
  | { kind: "record"; fields: Fields }
  /** A connector's name, and the id of an operation of the `connector` beside it. */
  | { kind: "connector" | "operation" }
  /** Rows that can be added and removed; `blank` is a new row. An Agent's tools are picked, and not typed. */
  | { kind: "list"; fields: Fields; addLabel: string; blank: JsonObject; of?: "tools" };

export interface Field {
  label: string;
  control: Control;
  help?: string;
  placeholder?: string;
  /** What holds when the field is left out, for the form to show. */
  fallback?: Json;
  /** Of a choice that has no fallback: it cannot be taken back to none. */
  required?: boolean;
  /** Folded away until it is set or asked for. */
  advanced?: boolean;
  /** Whether the form shows it, given the fields beside it. */
  shownIf?(siblings: JsonObject): boolean;
  /** Never read as an expression. */
  literal?: boolean;
  /** Not evaluated when the node runs, but later by whoever needs it (For Each's `result`, Webhook's `dedupe`). */
  deferred?: boolean;
  /** Values put into its text are escaped. */
  escape?: "html" | "markdown" | "url";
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

/** When signals that are gathered start their run. Times are in milliseconds. */
export interface BatchRule {
  quiet?: number;
  window?: number;
  max: number;
}

/** How a node uses a signal. `catch` is a wait for which saved signals count. */
export interface SignalUse {
  signal: string;
  role: "emit" | "start" | "session" | "handle" | "wait" | "catch";
  /** As written, so possibly an expression. */
  key?: Json;
  /** Of a `start`: the signals are gathered, and start one run together. */
  batch?: BatchRule;
}

/** A piece of a card's sentence. */
export type SummaryPart = string | { strong: string } | { code: string };

/** A mistake in a config that its schema cannot see. */
export interface Mistake {
  /** The path of the field, such as `cases.1.name`. */
  field: string;
  message: string;
}

export interface BrokenLink extends Mistake {
  code: string;
  /** What the field most likely should hold. */
  meant?: string;
}

/** A page that the server hosts at `/forms/<path>`. */
export interface HostedForm {
  path: string;
  title: string;
  message?: string;
  params: Param[];
  access: "signed-in" | "anyone";
}

/** How a run, or a handler's branch, begins at a node. */
export type Trigger = {
  /** Offers it on an empty canvas. */
  invitation?: string;
  /** The field that declares what its payload holds, if the node does so itself. */
  paramsField?: string;
} & (
  | {
      kind: "manual";
      signature(written: JsonObject): Signature;
      /** Throws a Fault with the code `payload-mismatch` if no run may start with this payload. */
      checkPayload(written: JsonObject, payload: Json, models: Declarations["models"]): void;
    }
  | { kind: "signal" | "handler" }
  /** `address` throws a Fault if the config leaves it unclear. */
  | { kind: "webhook"; address(written: JsonObject): { method: string; path: string } }
  /** `form` throws a Fault if the config is unsound. `isOpen` is whether it can be sent without signing in. */
  | { kind: "form"; form(written: JsonObject): HostedForm; isOpen(written: JsonObject): boolean }
  /** The first time after `after`, or null if there is none. `config` has been through the schema. */
  | { kind: "schedule"; nextTime(config: JsonObject, after: number): number | null }
);

/** A pipeline that a node starts. */
export interface PipelineCall {
  /** As written, so possibly an expression. */
  pipeline: string;
  /** Whether the node waits for the run to end. */
  awaited: boolean;
  /** The name by which a model calls it, if it is a tool. */
  tool?: string;
}

/** A field whose value goes to somebody who has declared what it holds. */
export interface Handover {
  field: string;
  params: readonly Param[];
  /** Who takes it, as in `the signal "Paid"`. */
  to: string;
  /** Whether every required parameter must be there. */
  complete: boolean;
  /** Its taker checks nothing at run time, so a value need not meet every rule of its Model. */
  lenient?: boolean;
  /** Whether a further field is a mistake even if it does not look like a slip. */
  exact?: boolean;
}

/** A field whose value must be of a type that is described elsewhere. */
export interface TypedField {
  field: string;
  /** Who takes it, as in `the operation "Add a note"`. */
  to: string;
  /** Left out, it takes no value at all. */
  type?: JsonSchema;
  required?: boolean;
}

/** What Explore and tests put in place of a node's outside call. */
export interface CallSamples {
  /** A likely value for each output of a call that succeeds. */
  outputs: JsonObject;
  /** The same, for outputs that the node has only with some configs. */
  optionalOutputs?: JsonObject;
  /** The code of its usual error. */
  errorCode: string;
  /** If a call that fails has outputs too, those that differ then. */
  errorOutputs?: JsonObject;
  /** If no call could give these outputs, what is wrong with them, as in "the status 2.5. It must be whole." */
  impossible?(outputs: JsonObject): string | undefined;
  /** What a call gives, where a test writes less than that. */
  completed?(outputs: JsonObject): JsonObject;
  /** The error that comes with these outputs, if one does. */
  errorWith?(outputs: JsonObject): { code: string; message: string } | undefined;
}

export interface StepContext {
  now: number;
  calendars?: Calendars;
  declarations?: Declarations;
  /** The run has been retried since this step got what it goes on from. */
  isRetried?: boolean;
  /** A retry takes up a child that this step had started, so all that came before that is done. */
  isUnderWay?: boolean;
  /** Those of the run's version. */
  mcpTools?: readonly McpListing[];
}

/** An MCP server whose tools a node uses: all of them, or `only` these. */
export interface McpUse {
  server: McpServer;
  only?: string[];
  field: string;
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
  initial: { id: string; label?: string; config?: JsonObject };
  /** The config once its expressions are evaluated. Publishing applies it to the parts that hold none. */
  schema: z.ZodType<Config>;
  fields: Fields;
  /** Whether its expressions may read `secrets`. */
  readsSecrets?: boolean;
  /** Only a trigger has this, and it has no `run`. */
  trigger?: Trigger;
  /** It makes an outside call, which a test run skips if the node has a pinned sample. */
  callsOutside?: CallSamples;
  /** Whether what it does is seen outside its own run. */
  hasEffects?: boolean;
  /** Whether this one, all the same, changes nothing that could need undoing. */
  onlyReads?(written: JsonObject): boolean;
  /**
   * For a call that has no idempotency key: its error once a try has been cut off, unless it may be made again. `call` is
   * what the node asked for beside its config.
   */
  cutOffError?(input: JsonObject, call: Partial<OutsideCall>): { code: string; message: string } | undefined;
  /**
   * Its part in the flow of a run, where that can matter before it runs. A `branch` only chooses a pin by its data,
   * a `sleep` waits for nothing but time, and a `pace` for its turn. A `row` uses a row that runs share. To
   * `converse` is to take turns with a model, and to go on from the last of them after a failure.
   */
  does?: "branch" | "join" | "loop" | "sleep" | "pace" | "row" | "emit" | "respond" | "fail" | "converse";
  /** Of a wait: whether it needs its one signal, the first of several, all of them, or people's votes. */
  waitsFor?: "one" | "first" | "all" | "people";
  /** The pin whose branch runs in iterations, each with outputs of its own. */
  iterationPin?: string;
  /** Of a wait: the fields that say what it waits for and how long. An open one takes them from a version that its run moves to. */
  takenOnMove?: readonly string[];
  /** Of a call: the fields that only say how it is made. With another value in them, it is still the same request. */
  notSent?: readonly string[];
  /** Of a call: what decides its request beside the config. With another, it is another request. */
  sends?: string;
  /** The field whose names and values it writes to the run's `vars`. */
  variablesField?: string;
  /** Of a node that converses: whether a webhook's caller may have its text as it comes. */
  streamsToCaller?(written: JsonObject): boolean;
  /** Whether it ends the run, and so lets handlers finish first. */
  completesRun?: boolean;
  /** Every execution pin that leaves it, `out` and `error` too. */
  pins(written: JsonObject): ExecutionPin[];
  inputs(written: JsonObject, declarations: Declarations): DataPin[];
  /** `typeOf` tells what one of its fields is given, where the rest of the file is known. */
  outputs(written: JsonObject, declarations: Declarations, typeOf?: (field: string) => JsonSchema): DataPin[];
  /** `own` is the signature of the node's pipeline. */
  handsOver?(written: JsonObject, declarations: Declarations, own: Signature | null): Handover | undefined;
  typedFields?: readonly TypedField[];
  /** What it names in other pipelines or in connectors that is not there. */
  brokenLinks?(written: JsonObject, declarations: Declarations): BrokenLink[];
  usedOperation?(written: JsonObject): OperationName | undefined;
  /** The same type of node, made for the operation or the result that its config names. Ask for it with `definitionFor`. */
  described?(written: JsonObject, known: Pick<Declarations, "operations">): NodeDefinition | undefined;
  /** The MCP servers whose tools are to be listed at publish, and what is wrong with the config given those lists. */
  mcp?: {
    servers(written: JsonObject): McpUse[];
    mistakes(written: JsonObject, listings: readonly McpListing[]): Mistake[];
  };
  signals?(written: JsonObject): SignalUse[];
  calledPipelines?(written: JsonObject): PipelineCall[];
  /** Whether it can wait for any run whose id it is given. */
  awaitsRunById?(written: JsonObject): boolean;
  summary(written: JsonObject): SummaryPart[];
  /** Rules between fields, or about how one is written. */
  mistakes?(written: JsonObject): Mistake[];
  /** What only one node of a pipeline may do, as in "handles Paid". */
  claim?(written: JsonObject): string | undefined;
  /** Rewrites a config that was published under older rules, so that it goes on doing what it did. */
  upgrade?(written: JsonObject): JsonObject;
  /** A trigger has none: whatever starts it gives its outputs. */
  run?(config: Config, context: StepContext): Decision;
  /** With this, only a call that succeeds and has this output comes back to `resume`. Any other ends the step. */
  resumesWith?: string;
  /** Goes on after a decision that was not `next`. */
  resume?(config: Config, resumption: Resumption, context: StepContext): Decision;
  /** `run` and `resume` for one of the calls of a decision `tools`. */
  callTool?(config: Config, call: ToolCall, resumption: Resumption | undefined, context: StepContext): Decision;
  /** What is remembered of one execution, once one of its tool calls, counted from 0, has been undone. */
  withCallUndone?(messages: Json[], call: number): Json[];
}

/** The types of node that exist, by `type`, in the order of the palette. */
export type NodeRegistry = ReadonlyMap<string, NodeDefinition>;

/** Forgets a definition's own config type. That is sound because `run` and `resume` get what `schema` gives. */
export const defineNode = <Config>(definition: NodeDefinition<Config>): NodeDefinition =>
  definition as unknown as NodeDefinition;

export const isTrigger = (definition: NodeDefinition): boolean => definition.trigger !== undefined;

/** The pins on which a step can leave when it has not failed. */
export const onwardPins = (definition: NodeDefinition, written: JsonObject): ExecutionPin[] =>
  definition.pins(written).filter(({ name }) => !["error", "waiting", "undo", definition.iterationPin].includes(name));
