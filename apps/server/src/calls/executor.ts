import type { Call, CallResult } from "@signalbox/engine";
import type { SecretUse } from "../secrets/secret-use.ts";

export interface CallContext {
  call: Call;
  signal: AbortSignal;
  secrets: SecretUse;
}

/** Makes the outside calls of one type of node. It may fail by throwing a `Fault`. */
export interface Executor<Config> {
  run(config: Config, context: CallContext): Promise<CallResult>;
  close?(): Promise<void>;
}
