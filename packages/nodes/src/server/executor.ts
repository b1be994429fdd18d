import type { JsonObject } from "@signalbox/model";
import type { CallResult, CallTry } from "../call.ts";
import type { AddressGuard } from "./address-guard.ts";
import type { CallMemory } from "./memory.ts";

/** The secrets that one call has read. */
export interface CallSecrets {
  /**
   * Treats this as one of them from now on: a fetched token, or encoded credentials. One that is too short to be told
   * from data is rewritten in the reply only as `sentAs`, its whole header.
   */
  conceal(credential: string, sentAs?: string): void;
  appearsIn(text: string): boolean;
  /** The same, but a short one counts only as the whole text, since it turns up in others by chance. */
  surelyAppearsIn(text: string): boolean;
  /** Evaluates something that reads secrets, which become this call's. One that is missing is a Fault. */
  fill<Value>(evaluate: (secrets: Record<string, string>) => Value): Value;
}

export interface CallContext {
  call: CallTry;
  signal: AbortSignal;
  secrets: CallSecrets;
  memory: CallMemory;
  /** Shows a piece of a model's text to whoever follows the run. It is forgotten if this try fails. */
  say(text: string): void;
}

/** Makes the outside calls of one type of node. A `Fault` that it throws is a failure that may have taken effect. */
export interface Executor<Config> {
  run(config: Config, context: CallContext): Promise<CallResult>;
  close?(): Promise<void>;
}

/** What this server has set for a connector. */
export interface ConnectorSettings {
  baseUrl?: string;
  /** As it is written, with the only origin that it may go to. */
  auth?: { origin: string; written: JsonObject };
  env: JsonObject;
}

/** The access that people have allowed with Connect. */
export interface ConnectionAccess {
  /** Sends with a connection's token, and once more with a new one if that is refused. The token rejects with a Fault. */
  use<Reply extends { status: number }>(
    name: string,
    origin: string,
    send: (token: Promise<string>) => Promise<Reply>,
    refusesToken: (reply: Reply) => boolean,
  ): Promise<Reply>;
}

/** What the server gives to each executor, once. */
export interface Surroundings {
  guard: AddressGuard;
  /** The environment values as they are now. */
  env(): Promise<JsonObject>;
  connections?: ConnectionAccess;
  /** Another type of node's executor, to hand a call on to. */
  executorOf(name: string): Promise<Executor<never>>;
  connectorSettings(name: string): Promise<ConnectorSettings | undefined>;
}

type ExecutorFile = { createExecutor(surroundings: Surroundings): Executor<never> | Promise<Executor<never>> };

// @ts-expect-error The bundler writes this out as one `import()` for each file.
const EXECUTOR_FILES: Record<string, () => Promise<ExecutorFile>> = import.meta.glob("../nodes/*/server/executor.ts");

const fileOf = (name: string) => EXECUTOR_FILES[`../nodes/${name}/server/executor.ts`];

export const hasExecutor = (name: string): boolean => fileOf(name) !== undefined;

/**
 * An executor is named after its node's folder, where `server/executor.ts` exports `createExecutor`. Each is loaded
 * only when it is needed, since their libraries would double the time that the server takes to start.
 */
export async function loadExecutor(name: string, surroundings: Surroundings): Promise<Executor<never>> {
  const load = fileOf(name);
  if (!load) throw new Error(`There is no executor "${name}".`);
  return (await load()).createExecutor(surroundings);
}
