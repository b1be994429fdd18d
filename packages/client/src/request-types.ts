import type { EmitFields, Run } from "@signalbox/model";
import type { HeaderName, ParamName, Reply, RouteKey, Sent } from "@signalbox/model/api";

/** `{[name]: value}`, optional if the value may be `{}`, and absent if there is none. */
type Field<Name extends string, Value> = [Value] extends [undefined]
  ? unknown
  : Record<never, never> extends Value
    ? { [_ in Name]?: Value }
    : { [_ in Name]: Value };

export type RequestOptions<Key extends RouteKey> = Field<"params", Record<ParamName<Key>, string | number>> &
  Field<"query", Sent<Key, "query">> &
  Field<"body", Sent<Key, "body">> & {
    headers?: { [Name in HeaderName<Key>]?: string };
    signal?: AbortSignal;
    /** Lets the request outlive its page. Browsers allow that for 64 KiB of bodies. */
    keepalive?: boolean;
  };

export type RequestArguments<Key extends RouteKey> =
  Record<never, never> extends RequestOptions<Key> ? [options?: RequestOptions<Key>] : [options: RequestOptions<Key>];

/** The routes that reply with a page. */
export type ListKey = { [Key in RouteKey]: Reply<Key> extends { next: string | null } ? Key : never }[RouteKey];
export type ItemOf<Key extends ListKey> = Exclude<Extract<Reply<Key>[keyof Reply<Key>], unknown[]>[number], number>;

/** Each signal's name with the type of its payload. `signalbox types` writes one for a server's signals. */
export type AnySignals = Record<string, unknown>;

type WithPayload<Payload> = Record<never, never> extends Payload ? { payload?: Payload } : { payload: Payload };

/** Emit's fields, but for the signal's name. */
export type EmitOptions<Payload> = Omit<EmitFields, "signal" | "key" | "payload" | "metadata"> & {
  metadata?: unknown;
  key?: string | number;
} & WithPayload<Payload>;

export type EmitArguments<Payload> =
  Record<never, never> extends Payload ? [fields?: EmitOptions<Payload>] : [fields: EmitOptions<Payload>];

export type Emit<Signals> = { [Name in keyof Signals]: { signal: Name } & EmitOptions<Signals[Name]> }[keyof Signals];

export type AnswerOf<Name, Payload> = { signal: Name; key?: string | number; wait?: string } & WithPayload<Payload>;

/** Each pipeline's id with the types of its payload and its output. `signalbox types` writes one. */
export type AnyPipelines = Record<string, { payload: unknown; output: unknown }>;

export type StartOptions<Payload = unknown> = WithPayload<Payload> & {
  metadata?: unknown;
  /** One key, one run. Left out, the client makes one, so that its own retries start nothing twice. */
  idempotencyKey?: string;
  /** Holds the reply until the run has ended, for at most this many milliseconds. */
  wait?: number;
};

export type StartArguments<Pipeline> = Pipeline extends { payload: infer Payload }
  ? Record<never, never> extends Payload
    ? [options?: StartOptions<Payload>]
    : [options: StartOptions<Payload>]
  : never;

/** Its output is null until it has completed. */
export type RunOf<Pipeline> = Pipeline extends { output: infer Output }
  ? unknown extends Output
    ? Run
    : Omit<Run, "output"> & { output: Output | null }
  : never;
