import { asObject, Fault, isLive, type Json, type Run } from "@signalbox/model";
import type { WebhookConfig, WebhookResponse } from "@signalbox/nodes";

type Preset = NonNullable<WebhookConfig["verify"]>["preset"];

/** Slack would show a body to the user who typed a command, and Twilio reports any but TwiML as an error. */
const ACKNOWLEDGEMENTS: Partial<Record<NonNullable<Preset>, WebhookResponse>> = {
  slack: { status: 200, headers: {}, body: null },
  twilio: { status: 200, headers: { "content-type": "text/xml" }, body: "<Response/>" },
};

export const acknowledgement = (runId: string, preset: Preset): WebhookResponse =>
  (preset && ACKNOWLEDGEMENTS[preset]) ?? { status: 202, headers: {}, body: { runId } };

/** The reply to a request by which a provider only tries the address. It starts no run. */
export function handshake(payload: Json | undefined, preset: Preset): WebhookResponse | undefined {
  const { type, challenge = null } = asObject(payload);
  return preset === "slack" && type === "url_verification" ? { status: 200, headers: {}, body: challenge } : undefined;
}

/** A sender that is told of success never sends again, and these runs will do nothing. */
export function refuseIfNotTaken({ runId, status }: Run): void {
  if (status !== "blocked" && status !== "rejected") return;
  const reason = status === "blocked" ? "is halted" : "has more runs than it may take";
  throw new Fault(`run-${status}`, `The pipeline ${reason}. Send the request again later.`, 503, { runId });
}

/** The caller may be anybody, so the run's own error is not passed on. */
export function refuseIfEndedBadly({ runId, status }: Run): void {
  if (isLive(status) || status === "completed") return;
  throw new Fault(`run-${status}`, `The run ended (${status}) before it could reply.`, 500, { runId });
}
