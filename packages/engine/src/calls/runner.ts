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
  id: string;
  /** The same on every try, after a restart too, and new for each execution of the node. */
  idempotencyKey: string;
  /** An earlier try under this key may have taken effect. */
  repeat: boolean;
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

export type CallResult = (
  | { outputs: JsonObject }
  | {
      error: { code: string; message: string };
      outputs?: JsonObject;
      /** With this, in milliseconds, a durable timer tries it again. */
      retryIn?: number;
      /** This try is known to have done nothing: it was never sent, or was refused. */
      noEffect?: boolean;
    }
) & {
  logs?: string[];
  /** Called once the engine holds the result no longer, so that the memory which it took can be given to another. */
  release?(): void;
};
