import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { Fault } from "@signalbox/model";
import { createTransport } from "nodemailer";
import type { CallResult } from "../../../call.ts";
import type { CallContext, Executor, Surroundings } from "../../../server/executor.ts";
import { networkReason } from "../../../server/network-fault.ts";
import { pauseAfter } from "../../../server/pause.ts";
import { withinTime } from "../../../server/time-limit.ts";
import type { SendEmailConfig } from "../send-email.ts";
import { type Message, messageOf } from "./message.ts";
import { needsTls, type SmtpServer, smtpServerOf } from "./smtp-server.ts";

const SEND_MILLISECONDS = 120_000;

/** What nodemailer adds to an error. `rejectedErrors` has one for each recipient who was refused. */
interface SmtpError extends Error {
  code?: string;
  responseCode?: number;
  recipient?: string;
  rejectedErrors?: SmtpError[];
}

/** A reply of 4xx means "not now", and one of 5xx "never" (RFC 5321, 4.2.1). */
const isPutOff = ({ responseCode = 0, rejectedErrors }: SmtpError): boolean =>
  rejectedErrors?.some(isPutOff) || (responseCode >= 400 && responseCode < 500);

/** Without a word from the server, a connection that breaks may have carried the whole email. */
const wasRefused = ({ responseCode = 0, code = "" }: SmtpError) =>
  responseCode >= 400 || ["EAUTH", "ETLS", "EENVELOPE"].includes(code);

/** An email that is known to have gone to nobody. */
class NotSent extends Fault {
  putOff = false;
  /** The server could not be reached. */
  outage = false;
}

export function createExecutor({ guard }: Surroundings): Executor<SendEmailConfig> {
  /** Nodemailer is handed a connection, and so never makes one that the guard has not seen. */
  async function deliver(server: SmtpServer, message: Message, only: string[] | undefined, signal: AbortSignal) {
    const refusal = guard.literalRefusal(server.host);
    if (refusal) throw new NotSent(refusal.code, refusal.message);
    const connection = connect({ host: server.host, port: server.port, lookup: guard.lookup, noDelay: true, signal });
    let connected = false;
    try {
      await once(connection, "connect");
      connected = true;
      // Nodemailer reports faults while it has the connection; one before or after must not be an uncaught one.
      connection.on("error", () => {});
      const requireTLS = needsTls(server, connection.remoteAddress as string);
      const options = { ...server, requireTLS, connection, disableFileAccess: true, disableUrlAccess: true };
      const sent = await createTransport(options).sendMail({
        ...message,
        // In any other encoding, a text file's line ends would be changed.
        attachments: message.attachments.map(({ bytes, ...about }) => ({
          ...about,
          content: bytes.stream(),
          contentTransferEncoding: "base64",
        })),
        envelope: only && { from: message.from?.address, to: only },
      });
      return (sent as { rejectedErrors?: SmtpError[] }).rejectedErrors ?? [];
    } catch (thrown) {
      connection.destroy();
      if (thrown instanceof Fault) throw new NotSent(thrown.code, thrown.message);
      const error = thrown as SmtpError;
      const why = `Sending through ${server.host} failed: ${networkReason(error)}.`;
      if (connected && !wasRefused(error)) throw new Fault("email-failed", why);
      throw Object.assign(new NotSent("email-failed", why), { putOff: isPutOff(error), outage: !connected });
    }
  }

  async function send(config: SendEmailConfig, context: CallContext): Promise<CallResult> {
    const { call, signal, secrets } = context;
    const server = smtpServerOf(config.server);
    if (server.auth) secrets.conceal(server.auth.pass);
    const message = await messageOf(config, context);
    const late = () => new Fault("email-failed", `${server.host} did not take the email within 2 minutes.`);
    const limit = { milliseconds: SEND_MILLISECONDS, late, outer: signal };
    const sendTo = (only?: string[]) => withinTime(limit, (limited) => deliver(server, message, only, limited));

    let refusals = await sendTo();
    // Some have the email now. A new try of the call would send it to them again, so the rest are tried from here.
    for (let attempt = call.attempt; refusals.some(isPutOff); attempt++) {
      const pause = pauseAfter(attempt, config.retry);
      if (pause === undefined) break;
      await sleep(pause, undefined, { signal });
      const later = refusals.filter(isPutOff);
      const again = await sendTo(later.map(({ recipient }) => recipient as string)).catch((error) =>
        error.putOff
          ? later
          : later.map(({ recipient }): SmtpError => ({ ...error, message: error.message, recipient })),
      );
      refusals = [...refusals.filter((refusal) => !isPutOff(refusal)), ...again];
    }
    return {
      outputs: { messageId: message.messageId, rejected: refusals.map(({ recipient }) => recipient as string) },
      logs: refusals.map(({ recipient, message }) => `Not sent to ${recipient}. ${message}`),
    };
  }

  return {
    run: (config, context) =>
      send(config, context).catch((error) => {
        if (!(error instanceof NotSent) && error.code !== "invalid-config") throw error;
        // A pipeline hears of an outage at once. The server's own mail has nobody to tell, and waits for it to end.
        const triesAgain = error.putOff || (error.outage && context.call.input?.outlastOutage);
        const retryIn = triesAgain ? pauseAfter(context.call.attempt, config.retry) : undefined;
        return { error: { code: error.code, message: error.message }, retryIn, noEffect: true };
      }),
  };
}
