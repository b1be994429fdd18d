import { availableParallelism } from "node:os";
import { type Call, type CallRunner, SERVER_MAIL } from "@signalbox/engine";
import { Fault } from "@signalbox/model";
import type { CallResult } from "@signalbox/nodes";
import {
  AddressGuard,
  type CallMemory,
  type Executor,
  giveWay,
  hasExecutor,
  loadExecutor,
  type Surroundings,
} from "@signalbox/nodes/server";
import type { SecretUse } from "../secrets/secret-use.ts";
import { Vault } from "../secrets/vault.ts";
import type { Services } from "../services.ts";
import type { TurnUnderWay } from "../streams/live-turns.ts";
import { MemoryOfCall, SharedMemory } from "./call-memory.ts";

const CAPACITY = {
  network: 2000,
  // Each has a connection of its own, of which PostgreSQL allows 100 in all unless it is told otherwise.
  database: 16,
  // More than the cores of a small machine, so that one endless loop does not hold up other runs' code.
  code: Math.min(Math.max(availableParallelism(), 4), 8),
};

const VAULT_RETRY_MILLISECONDS = 1000;

async function masked(result: CallResult, secrets: SecretUse): Promise<CallResult> {
  const safe = { ...result };
  if (safe.outputs) safe.outputs = await secrets.maskReply(safe.outputs);
  if (safe.logs) safe.logs = safe.logs.map((line) => secrets.maskText(line));
  if ("error" in safe) safe.error = { ...safe.error, message: secrets.maskText(safe.error.message) };
  return safe;
}

type Parts = Pick<
  Services,
  "connections" | "connectors" | "documents" | "liveTurns" | "mail" | "options" | "secretKey" | "log"
>;

/** Makes outside calls for the engine. Secrets go in here, and are masked in what comes out. */
export function createCallRunner(parts: Parts, env: Surroundings["env"]): CallRunner & { close(): Promise<void> } {
  const vault = new Vault(parts);
  const surroundings = {
    guard: new AddressGuard(parts.options.allowHosts),
    env,
    executorOf,
    connections: parts.connections.access,
    connectorSettings: (name: string) => parts.connectors.settingsOf(name),
  };
  const shared = new SharedMemory(parts.options.data);
  const executors = new Map<string, Promise<Executor<never>>>();

  function executorOf(name: string): Promise<Executor<never>> {
    if (name === SERVER_MAIL) {
      if (parts.mail) return Promise.resolve(parts.mail.executor);
      throw new Fault("email-failed", "SIGNALBOX_SMTP_URL was no longer set when this mail was to be sent.");
    }
    const executor = executors.get(name) ?? loadExecutor(name, surroundings);
    executors.set(name, executor);
    return executor;
  }

  async function execute(call: Call, signal: AbortSignal, secrets: SecretUse, memory: CallMemory): Promise<CallResult> {
    let noEffect = true;
    let turn: TurnUnderWay | undefined;
    const say = (text: string) => {
      turn ??= parts.liveTurns.begin(call, secrets);
      turn.say(text);
    };
    try {
      // The node's schema has checked it, so it is the config that this type's executor takes.
      const config = secrets.fill((values) => call.config(values)) as never;
      const executor = await executorOf(call.executor);
      noEffect = false;
      const result = await executor.run(config, { call, signal, secrets, memory, say });
      turn?.end("error" in result ? "dropped" : "finished");
      return result;
    } catch (error) {
      turn?.end("dropped");
      if (error instanceof Fault) return { error: { code: error.code, message: error.message }, noEffect };
      if (!signal.aborted) {
        const stack = secrets.maskText(String((error as Error).stack));
        parts.log.error({ runId: call.runId, node: call.node, stack }, "An outside call failed unexpectedly");
      }
      return { error: { code: "call-failed", message: String(error) }, noEffect };
    }
  }

  async function run(call: Call, signal: AbortSignal, secrets: SecretUse): Promise<CallResult> {
    await giveWay();
    const memory = new MemoryOfCall(shared, call.pipeline);
    const release = () => memory.release();
    signal.addEventListener("abort", release);
    try {
      return { ...(await masked(await execute(call, signal, secrets, memory), secrets)), release };
    } catch (error) {
      release();
      throw error;
    }
  }

  return {
    capacity: CAPACITY,
    async prepare(types) {
      // One that cannot be loaded says so at each of its calls.
      await Promise.allSettled([...types].filter(hasExecutor).map(executorOf));
    },
    run: (call, signal) =>
      vault.open().then(
        (secrets) => run(call, signal, secrets),
        // Nothing was sent, and a database that is away for a moment must not fail the run.
        (): CallResult => ({
          error: { code: "call-failed", message: "The secrets could not be read from the database." },
          retryIn: VAULT_RETRY_MILLISECONDS,
          noEffect: true,
        }),
      ),
    async close() {
      await Promise.all([...executors.values()].map(async (executor) => (await executor).close?.()));
    },
  };
}
