import { STATUS_CODES } from "node:http";
import { describeDuration, toMilliseconds } from "@signalbox/model";
import type { CallResult } from "../../../call.ts";
import { credentialsIn } from "../../../server/credentials.ts";
import type { CallContext, CallSecrets, Executor, Surroundings } from "../../../server/executor.ts";
import { withinTime } from "../../../server/time-limit.ts";
import type { HttpRequestConfig } from "../http-request.ts";
import { clientCredentials, OAuthTokens } from "./oauth.ts";
import { follow } from "./redirects.ts";
import { bodyOf, isSuccess, type Reply } from "./reply.ts";
import { basicCredentials, type OutgoingRequest, requestOf } from "./request.ts";
import { isPassingStatus, PassingFault, pauseAfter } from "./retry.ts";
import { Transport } from "./transport.ts";

export function createExecutor({ guard }: Surroundings): Executor<HttpRequestConfig> {
  const transport = new Transport(guard);
  const tokens = new OAuthTokens(transport);

  async function authorized(
    request: OutgoingRequest,
    auth: HttpRequestConfig["auth"],
    secrets: CallSecrets,
    signal: AbortSignal,
  ): Promise<Reply> {
    const send = (authorization?: string) => {
      if (authorization) request.headers.set("authorization", authorization);
      return follow(transport, request, secrets, signal);
    };
    const sendConcealed = (scheme: string, credentials: string) => {
      secrets.conceal(credentials, `${scheme} ${credentials}`);
      return send(`${scheme} ${credentials}`);
    };
    if (auth?.type === "bearer") return send(`Bearer ${auth.token.trim()}`);
    if (auth?.type === "oauth2") {
      secrets.conceal(clientCredentials(auth));
      const token = tokens.get(auth);
      const reply = await sendConcealed("Bearer", await token);
      // A token can be revoked before it expires.
      return reply.status === 401 ? sendConcealed("Bearer", await tokens.get(auth, token)) : reply;
    }
    const basic = auth ?? (request.headers.has("authorization") ? undefined : credentialsIn(request.url));
    return basic ? sendConcealed("Basic", basicCredentials(basic.username, basic.password)) : send();
  }

  async function tryOnce(config: HttpRequestConfig, { call, signal, secrets }: CallContext): Promise<CallResult> {
    const request = requestOf(config, call);
    const { host } = request.url;
    const late = () =>
      new PassingFault("http-timeout", `${host} did not reply within ${describeDuration(config.timeout)}.`);
    const reply = await withinTime({ milliseconds: toMilliseconds(config.timeout), late, outer: signal }, (limited) =>
      authorized(request, config.auth, secrets, limited),
    );
    const { status, headers } = reply;
    if (isSuccess(reply)) return { outputs: { status, headers, body: await bodyOf(reply) } };
    return {
      error: { code: "http-status", message: `${host} replied ${`${status} ${STATUS_CODES[status] ?? ""}`.trim()}.` },
      // The status is what went wrong, whether or not the body can be read.
      outputs: { status, headers, body: await bodyOf(reply).catch(() => null) },
      retryIn: isPassingStatus(status) ? pauseAfter(call.attempt, config.retry, headers["retry-after"]) : undefined,
    };
  }

  return {
    run: (config, context) =>
      tryOnce(config, context).catch((error) => {
        if (!(error instanceof PassingFault)) throw error;
        const { code, message, retryAfter } = error;
        return { error: { code, message }, retryIn: pauseAfter(context.call.attempt, config.retry, retryAfter) };
      }),
    close: () => transport.close(),
  };
}
