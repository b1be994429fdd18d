import type {
  Duration,
  EmitFields,
  EmitResult,
  EndStatus,
  Fault,
  Json,
  JsonObject,
  Pace,
  Param,
  RowOperation,
  RunError,
  TaskDecision,
} from "@signalbox/model";

/** What a node wants done. A node performs nothing itself, and fails by throwing a `Fault`. */
export type Decision = Next | Wait | Emit | StartRun | Loop | OutsideCall | UseRow | CallTools | Pause | Join | Finish;

/** Go on. */
export interface Next {
  do: "next";
  /** `out` unless given. */
  pin?: string;
  /** Leave on `out` if `pin` is not wired. */
  orOut?: boolean;
  /** Fail with this if `pin` is not wired. */
  orFail?: Fault;
  outputs?: JsonObject;
  /** Written to the run's `vars`. */
  vars?: JsonObject;
  /** Added to the run's tags, by whose values a search finds it. */
  tags?: JsonObject;
  /** The reply to the webhook's caller. The first one counts. */
  respond?: WebhookResponse;
  memory?: Memory;
}

export interface WebhookResponse {
  status: number;
  headers: Record<string, string>;
  body: Json;
}

/** `key` is null for no key. In a session, that means the session's key. */
export type Subscription = { signal: string; key: string | null } | { run: string };

/** The one wait mechanism. With no subscriptions, `first` sleeps until the deadline and `all` goes on at once. */
export interface Wait {
  do: "park";
  subscriptions: Subscription[];
  rule: "all" | "first";
  /** In milliseconds since 1970; null for none. */
  deadline: number | null;
  /** It waits for its turn at a Throttle, and for nothing else. */
  pace?: Pace;
  /** Whether saved signals count. */
  catching?: boolean;
  /** Gives the node the output `url` from the moment that it opens. */
  link?: boolean;
  /** It waits for people's votes, and has no subscriptions. */
  question?: Question;
  /** The awaited runs are closed with this wait. */
  owns?: boolean;
  /** The node has started the awaited runs. If it fails, a retry takes them up again, and resumes it from `retry`. */
  started?: boolean;
  /** Handed back in `Resumption.memo`. */
  memo?: JsonObject;
}

export interface Question {
  /** Addresses and names of groups, in lower case. */
  people: string[];
  except: string[];
  needs: number | "all";
  rejections: number;
  guests: boolean;
  title: string;
  message: string;
  fields: Param[];
  /** In milliseconds. */
  remindEvery?: number;
  /** If reminders count by a calendar. `remindEvery` is then the time to the first. */
  remindAfter?: Duration;
}

export type Vote = TaskDecision & { fields: JsonObject };

/** Emit, then `resume` with `emitted`. */
export interface Emit {
  do: "emit";
  fields: EmitFields;
  /** The node will wait for the runs that this starts, which counts towards the three-deep rule. */
  awaited?: boolean;
}

/** Start another pipeline's `manual` trigger, then `resume` with `started`. */
export interface StartRun {
  do: "start";
  pipeline: string;
  payload: Json;
  metadata?: Json;
  awaited?: boolean;
}

/**
 * Run the `each` pin for every item of the node's config field `items`, with the outputs `item` and `index`.
 * Its deferred field `result` is evaluated as each iteration ends. Then `resume` with `looped`.
 */
export interface Loop {
  do: "loop";
  concurrency: number;
}

/** Hand the config to an executor. What it gives becomes the outputs or, if the node has `resume`, comes back to that. */
export interface OutsideCall {
  do: "call";
  /** The type of the node in whose folder the executor stands. This node's own, unless given. */
  executor?: string;
  /** What the executor needs beside the config, such as the cursor of a page. */
  input?: JsonObject;
  /** Handed back in `Resumption.memo`. */
  memo?: JsonObject;
  /** Added to what this execution has gathered. Unlike a memo that grows, it costs the same at each call. */
  gather?: JsonObject;
  /** Each lane has its own bound on the calls in flight. */
  lane: Lane | "job";
  /** The call waits until no other Agent speaks in this conversation, and its `input` gains the `earlier` messages. */
  memory?: Memory;
  /** In the lane `job`, no executor makes the call: a worker takes it, and is given the config's field `input`. */
  job?: JobTerms;
}
export type Lane = "network" | "code" | "database";

export interface JobTerms {
  queue: string;
  /** A result without these fields counts as a failure. */
  returns?: Param[];
  retry: { attempts: number; backoff: Duration };
  /** In milliseconds, for the wait on the queue and all tries together. */
  timeout?: number;
}

/** Read or change a row that all runs share, in the step's own commit. Then `resume` with `found` and `value`. */
export interface UseRow {
  do: "row";
  table: string;
  key: string;
  op: RowOperation;
  value?: Json;
  /** In milliseconds. */
  keepFor?: number;
}

/** The conversation that an Agent continues, and what is to be remembered of this execution so far. */
export interface Memory {
  key: string;
  messages?: Json[];
}

export type ToolCall = { id: string; name: string; input: Json };

/** Take each call through the node's `callTool`, side by side, and then `resume` with their results. */
export interface CallTools {
  do: "tools";
  calls: ToolCall[];
  /** How many calls this execution has made before. */
  first: number;
  memo: JsonObject;
  memory?: Memory;
}

/** Park the whole run until someone presses Resume, as its own budget does. Then `resume` as from a wait. */
export interface Pause {
  do: "pause";
  message: string;
  memo: JsonObject;
  memory?: Memory;
}

/** Go on once, when no other branch can still reach this node. */
export interface Join {
  do: "join";
}

export interface Finish {
  do: "finish";
  output: Json;
}

export type RunEnd = {
  run: string;
  pipeline: string;
  status: EndStatus;
  output: Json;
  error: RunError | null;
  /** It stopped at a call that may have taken effect. */
  inDoubt?: true;
  /** It did not complete, and has not undone what it did before that. */
  halfDone?: true;
  /** It has changed nothing, or has undone all that it changed. */
  leftNothing?: true;
};

/** What satisfied one subscription, or one of the votes on a question. */
export type Arrival = Vote | { signal: string; id: string; payload: Json } | RunEnd;

export type Resumption =
  | {
      from: "park";
      timedOut: boolean;
      /** By index of subscription; a gap is one that did not come. */
      arrivals: (Arrival | undefined)[];
      /** The wait's link, if it asked for one. */
      url?: string;
      memo?: JsonObject;
    }
  | {
      from: "emit";
      emitted: EmitResult;
      /** If it is awaited and a duplicate of this run's own emit: the runs that were started then. */
      startedBefore?: string[];
    }
  | { from: "row"; found: boolean; value: Json }
  | { from: "start"; started: string }
  /** The runs that it had started when it failed. Each has completed, goes on, or has been replaced by a new one. */
  | { from: "retry"; started: string[]; memo?: JsonObject }
  | {
      from: "call";
      outputs?: JsonObject;
      error?: { code: string; message: string };
      memo?: JsonObject;
      /** Loads all that its calls were given to `gather`, in order. */
      gathered?(): JsonObject[];
    }
  | {
      from: "tools";
      /** The outputs of each call. With `error`, one has failed, and those that had not ended are gaps. */
      results: (JsonObject | undefined)[];
      error?: { code: string; message: string; details?: JsonObject };
      memo?: JsonObject;
    }
  | { from: "loop"; looped: Json[] };
