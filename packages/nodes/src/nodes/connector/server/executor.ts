import { hasExpression } from "@signalbox/expressions";
import { Fault } from "@signalbox/model";
import { checkedConfig } from "../../../config/checked.ts";
import { evaluateWithEnv } from "../../../config/server-values.ts";
import type { CallSecrets, ConnectorSettings, Executor, Surroundings } from "../../../server/executor.ts";
import { credentialFieldsOf } from "../../http-request/auth.ts";
import { httpRequest } from "../../http-request/http-request.ts";
import type { RequestToSend } from "../../http-request/server/request.ts";
import { AUTH_HOLDER, compileAuth } from "../auth.ts";
import type { ConnectorConfig } from "../connector.ts";
import { DESCRIBED } from "../described.ts";
import { requestFor } from "./request.ts";

const READ_AGAIN_MILLISECONDS = 1000;

function authFor(url: string, { auth, env }: ConnectorSettings, secrets: CallSecrets): RequestToSend["auth"] {
  if (auth?.origin !== new URL(url).origin) return undefined;
  const { written } = auth;
  for (const credential of credentialFieldsOf(written).map((name) => written[name]))
    if (typeof credential === "string" && credential !== "" && !hasExpression(credential)) secrets.conceal(credential);
  const filled = secrets.fill((values) =>
    evaluateWithEnv(compileAuth(written), { read: () => values, now: Date.now(), random: Math.random }, env),
  );
  return checkedConfig(AUTH_HOLDER, filled).auth as RequestToSend["auth"];
}

/** It only works out the request, which HTTP Request's executor then makes. */
export async function createExecutor({
  connectorSettings,
  executorOf,
}: Surroundings): Promise<Executor<ConnectorConfig>> {
  const sender = await executorOf(httpRequest.type);

  async function requestOf(config: ConnectorConfig, secrets: CallSecrets): Promise<RequestToSend> {
    const { connector, [DESCRIBED]: described } = config;
    const settings = await connectorSettings(connector);
    if (!settings)
      throw new Fault("unknown-connector", `There is no connector "${connector}". Add it on the Connectors page.`);
    if (!described)
      throw new Fault("unknown-operation", `This version lacks the operation "${config.operation}". Publish it again.`);
    const baseUrl = settings.baseUrl ?? described.server ?? "";
    if (!/^https?:\/\//i.test(baseUrl) || !URL.parse(baseUrl))
      throw new Fault("invalid-config", `The connector "${connector}" has no base URL. Set it on the Connectors page.`);
    const request = requestFor(described, config, baseUrl);
    return { ...request, auth: authFor(request.url, settings, secrets) };
  }

  return {
    async run(config, context) {
      let request: RequestToSend;
      try {
        request = await requestOf(config, context.secrets);
      } catch (error) {
        if (!(error instanceof Fault)) throw error;
        // A database that is away for a moment must not fail the run.
        const retryIn = error.status === 503 ? READ_AGAIN_MILLISECONDS : undefined;
        return { error: { code: error.code, message: error.message }, noEffect: true, retryIn };
      }
      return sender.run(request as never, context);
    },
  };
}
