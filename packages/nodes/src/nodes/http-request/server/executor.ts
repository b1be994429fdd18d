import { describeDuration, Fault, toMilliseconds } from "@signalbox/model";
import type { CallResult } from "../../../call.ts";
import type { CallContext, Executor, Surroundings } from "../../../server/executor.ts";
import { withinTime } from "../../../server/time-limit.ts";
import type { HttpRequestConfig } from "../http-request.ts";
import { authorizing } from "./authorize.ts";
import { Page } from "./page.ts";
import { bodyOf, describeStatus, fileIn, headersOf, isSuccess } from "./reply.ts";
import { requestOf } from "./request.ts";
import { didNothing, failedWith, PassingFault, pauseAfterReply } from "./retry.ts";
import { Transport } from "./transport.ts";

export function createExecutor({ guard, connections }: Surroundings): Executor<HttpRequestConfig> {
  const transport = new Transport(guard);
  const authorized = authorizing(transport, connections);

  async function run(config: HttpRequestConfig, context: CallContext): Promise<CallResult> {
    const { call, signal, secrets, memory } = context;
    /** The requests of this try, redirected ones too, that were sent and not refused. */
    let effects = 0;
    try {
      const page = config.paging && new Page(config, config.paging, context);
      const request = await requestOf(page?.request ?? config, context);
      const { host } = request.url;
      const late = () =>
        new PassingFault("http-timeout", `${host} did not reply within ${describeDuration(config.timeout)}.`);
      const limit = { milliseconds: toMilliseconds(config.timeout), late, outer: signal };
      const reply = await withinTime(limit, (limited, clock) =>
        authorized(request, config.auth, secrets, clock, {
          signal: limited,
          receive: (chunks) => memory.receive(chunks, clock),
          onSent: () => effects++,
          onReply: (head) => didNothing(head, call) && effects--,
        }),
      );
      const { status } = reply;
      const headers = headersOf(reply);
      if (isSuccess(reply)) {
        const read = config.replyAs === "file" ? fileIn : bodyOf;
        const outputs = { status, headers, body: await read(reply, memory) };
        return page ? await page.resultOf(reply, outputs) : { outputs };
      }
      return {
        error: { code: "http-status", message: `${host} replied ${describeStatus(status)}.` },
        // The status is what went wrong, whether or not the body can be read.
        outputs: { status, headers, body: await bodyOf(reply, memory).catch(() => null) },
        retryIn: pauseAfterReply(reply, call, config.retry),
        noEffect: effects <= 0,
      };
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      return { ...failedWith(error, call, config.retry), noEffect: effects <= 0 };
    }
  }

  return { run, close: () => transport.close() };
}
