import { APICallError, type LanguageModelV3 } from "@ai-sdk/provider";
import { describeDuration, Fault, type JsonObject, toMilliseconds } from "@signalbox/model";
import { LRUCache } from "lru-cache";
import type { CallResult } from "../../../call.ts";
import type { CallContext, Executor, Surroundings } from "../../../server/executor.ts";
import { networkReason } from "../../../server/network-fault.ts";
import { withinTime } from "../../../server/time-limit.ts";
import { describeStatus } from "../../http-request/server/reply.ts";
import { failedWith, isPassing, PassingFault } from "../../http-request/server/retry.ts";
import { Transport } from "../../http-request/server/transport.ts";
import type { AgentConfig, Llm } from "../config.ts";
import type { TurnInput } from "../messages.ts";
import { guardedFetch } from "./fetch.ts";
import { Intake, LONGEST_STREAM } from "./intake.ts";
import { readReply } from "./reply.ts";
import { modelOf, requestOf, urlOf } from "./request.ts";

const MODELS_KEPT = 100;
const LONGEST_REFUSAL = 500;

function refusal(host: string, status: number, error: APICallError): Fault {
  const { data, responseHeaders = {}, responseBody } = error;
  // Without `data`, the body was not in the shape that the library expects.
  const message = data ? error.message : responseBody?.trim().slice(0, LONGEST_REFUSAL);
  const said = `${host} replied ${describeStatus(status)}${message ? `: ${message}` : "."}`;
  // OpenAI says 429 also when the credit is spent, which no pause mends.
  if (!isPassing({ status, headers: {} }) || responseBody?.includes("insufficient_quota"))
    return new Fault("llm-failed", said);
  const milliseconds = responseHeaders["retry-after-ms"];
  const retryAfter = milliseconds ? String(Number(milliseconds) / 1000) : responseHeaders["retry-after"];
  return Object.assign(new PassingFault("llm-failed", said), { retryAfter });
}

/** The libraries wrap what goes wrong beneath them. */
function faultOf(host: string, error: unknown): Fault {
  if (error instanceof Fault) {
    const Kind = error instanceof PassingFault ? PassingFault : Fault;
    return error.code === "http-failed" ? new Kind("llm-failed", error.message) : error;
  }
  if (APICallError.isInstance(error) && error.statusCode !== undefined && error.statusCode >= 300)
    return refusal(host, error.statusCode, error);
  const { cause } = error as Error;
  if (cause instanceof Error) return faultOf(host, cause);
  return new PassingFault("llm-failed", `The reply from ${host} broke off: ${networkReason(error)}.`);
}

export function createExecutor({ guard, env }: Surroundings): Executor<AgentConfig> {
  const transport = new Transport(guard);

  /** Setting one up builds the library's schemas, which costs more than a turn does. */
  const models = new LRUCache<string, LanguageModelV3>({ max: MODELS_KEPT });
  /** Turns share a model, and the signal is all that its requests say of their turn. */
  const intakes = new WeakMap<AbortSignal, Intake>();

  function modelFor(llm: Llm): LanguageModelV3 {
    const send: typeof fetch = (url, init) => {
      const signal = init?.signal as AbortSignal;
      const through = (chunks: AsyncIterable<Buffer>) => (intakes.get(signal) as Intake).pass(chunks);
      return guardedFetch(transport, { signal, through, mostBytes: LONGEST_STREAM }, llm.options)(url, init);
    };
    const key = JSON.stringify(llm);
    const model = models.get(key) ?? modelOf(llm, send);
    models.set(key, model);
    return model;
  }

  /** A turn changes nothing outside, so a try that fails has had no effect. */
  async function turn(config: AgentConfig, { call, signal, secrets, memory, say }: CallContext): Promise<CallResult> {
    const { llm, timeout, retry } = config;
    const { host } = new URL(urlOf(llm));
    if (llm.key) secrets.conceal(llm.key);
    const late = () => new PassingFault("llm-timeout", `${host} did not finish within ${describeDuration(timeout)}.`);
    try {
      const limit = { milliseconds: toMilliseconds(timeout), late, outer: signal };
      const { outputs, fault } = await withinTime(limit, async (limited, clock) => {
        const intake = new Intake(memory, clock);
        intakes.set(limited, intake);
        const request = { ...requestOf(config, call.input as TurnInput), abortSignal: limited };
        return readReply(await modelFor(llm).doStream(request), say, intake);
      });
      const result = { outputs: outputs as JsonObject, tokens: outputs.usage };
      return fault ? { ...result, error: { code: fault.code, message: fault.message }, noEffect: true } : result;
    } catch (error) {
      return { ...failedWith(faultOf(host, error), call, retry), noEffect: true };
    }
  }

  async function run(config: AgentConfig, context: CallContext): Promise<CallResult> {
    if (!context.call.input?.server) return turn(config, context);
    return (await import("./mcp-call.ts")).callMcpTool(config, context, { transport, env });
  }

  return { run, close: () => transport.close() };
}
