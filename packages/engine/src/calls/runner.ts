import type { JsonObject } from "@signalbox/model";
import type { CallResult, CallTry, Lane } from "@signalbox/nodes";

/** The server's side of outside calls. The engine has the rows, the leases and the retries' timers. */
export interface CallRunner {
  /** The most calls in flight on this instance. */
  capacity: Record<Lane, number>;
  /** Called after the commit. `signal` aborts on a cancel, on a lost lease and on shutdown. It must not reject. */
  run(call: Call, signal: AbortSignal): Promise<CallResult>;
}

export interface Call extends CallTry {
  id: string;
  runId: string;
  node: string;
  type: string;
  readsSecrets: boolean;
  /** The node's evaluated and checked config, with secrets filled in. It may throw a `Fault`. */
  config(secrets: Record<string, string>): JsonObject;
}

export type { CallResult };
