import { Fault } from "@signalbox/model";
import { bareHost, isPublicAddress } from "../../../server/address-guard.ts";
import { credentialsIn } from "../../../server/credentials.ts";

const SMTPS_PORT = 465;
const SUBMISSION_PORT = 587;

/** Nodemailer would take any of its options from a URL, among them a proxy and a program to run. */
const URL_OPTIONS = ["name", "requireTLS", "ignoreTLS", "tls.rejectUnauthorized"];

/** What an SMTP URL says, as nodemailer's options. */
export function smtpServerOf(text: string) {
  const url = new URL(text);
  const unknown = [...url.searchParams.keys()].find((name) => !URL_OPTIONS.includes(name));
  if (unknown !== undefined) {
    throw new Fault("invalid-config", `The server's URL may have only the options ${URL_OPTIONS.join(", ")}.`);
  }
  if (url.hostname === "" || url.pathname.length > 1 || url.hash !== "") {
    throw new Fault(
      "invalid-config",
      "The server's URL must be like smtps://user:password@mail.example.com. In a password, write / ? # as %2F %3F %23.",
    );
  }
  const flag = (name: string) => (url.searchParams.has(name) ? url.searchParams.get(name) !== "false" : undefined);
  const secure = url.protocol === "smtps:" || url.port === String(SMTPS_PORT);
  const credentials = credentialsIn(url);
  return {
    host: bareHost(url.hostname),
    port: Number(url.port) || (secure ? SMTPS_PORT : SUBMISSION_PORT),
    secure,
    auth: credentials && { user: credentials.username, pass: credentials.password },
    name: url.searchParams.get("name")?.replace(/\s/g, ""),
    requireTLS: flag("requireTLS"),
    ignoreTLS: flag("ignoreTLS"),
    tls: { rejectUnauthorized: flag("tls.rejectUnauthorized") ?? true },
  };
}
export type SmtpServer = ReturnType<typeof smtpServerOf>;

/** Unless the URL says otherwise, a password crosses the internet only inside TLS. */
export const needsTls = ({ requireTLS, auth }: SmtpServer, address: string): boolean =>
  requireTLS ?? (auth !== undefined && isPublicAddress(address));
