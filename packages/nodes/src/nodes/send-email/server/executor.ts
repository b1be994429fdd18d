import { once } from "node:events";
import { connect } from "node:net";
import { domainToASCII } from "node:url";
import { Fault } from "@signalbox/model";
import { createTransport } from "nodemailer";
import parseAddresses from "nodemailer/lib/addressparser";
import type { Executor, Surroundings } from "../../../server/executor.ts";
import { networkReason } from "../../../server/network-fault.ts";
import { withinTime } from "../../../server/time-limit.ts";
import type { SendEmailConfig } from "../send-email.ts";
import { needsTls, type SmtpServer, smtpServerOf } from "./smtp-server.ts";

const SEND_MILLISECONDS = 120_000;

const oneLine = (text: string) => text.replace(/[\r\n\v\f\u0085\u2028\u2029]+/g, " ");

/** Groups are refused: "ann@example.com Bcc: eve@example.com" would be read as one, and go to Eve alone. */
function addressesIn(field: string, text: string): { name: string; address: string }[] {
  const found = parseAddresses(oneLine(text));
  const plain = found.flatMap(({ name, address }) => (address?.includes("@") ? [{ name, address }] : []));
  if (plain.length > 0 && plain.length === found.length) return plain;
  throw new Fault("invalid-config", `${field} is not an email address, or several with commas between them.`);
}

function messageOf({ from, to, subject, text, html }: SendEmailConfig, callId: string) {
  const [sender] = addressesIn("From", from);
  const domain = domainToASCII(sender?.address.split("@").at(-1) ?? "") || "signalbox.invalid";
  return {
    from: sender,
    to: [to].flat().flatMap((recipients) => addressesIn("To", recipients)),
    subject: oneLine(subject),
    text,
    html,
    // The same after a crash, so that mail programs can tell that it is one message.
    messageId: `<${callId}@${domain}>`,
  };
}
type Message = ReturnType<typeof messageOf>;

export function createExecutor({ guard }: Surroundings): Executor<SendEmailConfig> {
  /** Nodemailer is handed a connection, and so never makes one that the guard has not seen. */
  async function deliver(server: SmtpServer, message: Message, signal: AbortSignal) {
    const refusal = guard.literalRefusal(server.host);
    if (refusal) throw refusal;
    const connection = connect({ host: server.host, port: server.port, lookup: guard.lookup, noDelay: true, signal });
    try {
      await once(connection, "connect");
      // Nodemailer reports faults while it has the connection; one before or after must not be an uncaught one.
      connection.on("error", () => {});
      const requireTLS = needsTls(server, connection.remoteAddress as string);
      const options = { ...server, requireTLS, connection, disableFileAccess: true, disableUrlAccess: true };
      return await createTransport(options).sendMail(message);
    } catch (error) {
      connection.destroy();
      if (error instanceof Fault) throw error;
      throw new Fault("email-failed", `Sending through ${server.host} failed: ${networkReason(error)}.`);
    }
  }

  return {
    async run(config, { call, signal, secrets }) {
      const server = smtpServerOf(config.server);
      if (server.auth) secrets.conceal(server.auth.pass);
      const message = messageOf(config, call.idempotencyKey);
      const late = () => new Fault("email-failed", `${server.host} did not take the email within 2 minutes.`);
      const { rejected } = await withinTime({ milliseconds: SEND_MILLISECONDS, late, outer: signal }, (limited) =>
        deliver(server, message, limited),
      );
      const outputs = { messageId: message.messageId };
      if (rejected.length === 0) return { outputs };
      const partly = `${server.host} refused ${rejected.join(", ")}. The other recipients were sent the email.`;
      return { error: { code: "email-failed", message: partly }, outputs };
    },
  };
}
