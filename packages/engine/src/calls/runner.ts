import type { JsonObject } from "@signalbox/model";
import type { Lane } from "@signalbox/nodes";

/** The server's side of outside calls. The engine has the rows, the leases and the retries' timers. */
export interface CallRunner {
  /** The most calls in flight on this instance. */
  capacity: Record<Lane, number>;
  /** Called after the commit. `signal` aborts on a cancel, on a lost lease and on shutdown. It must not reject. */
  run(call: Call, signal: AbortSignal): Promise<CallResult>;
}

export interface Call {
  /** The same on every try, after a restart too, and new for each execution of the node. */
  id: string;
  runId: string;
  node: string;
  type: string;
  /** From 1. A try that a crash cut off is not counted. */
  attempt: number;
  traceparent?: string;
  readsSecrets: boolean;
  /** The node's evaluated and checked config, with secrets filled in. It may throw a `Fault`. */
  config(secrets: Record<string, string>): JsonObject;
}

export type CallResult =
  | { outputs: JsonObject; logs?: string[] }
  /** With `retryIn`, in milliseconds, a durable timer tries it again. */
  | { error: { code: string; message: string }; outputs?: JsonObject; logs?: string[]; retryIn?: number };
