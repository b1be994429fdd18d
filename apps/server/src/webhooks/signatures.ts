import { createHmac } from "node:crypto";
import { Fault } from "@signalbox/model";
import type { WebhookConfig } from "@signalbox/nodes";
import { sameText } from "../access/same-text.ts";

type Verify = NonNullable<WebhookConfig["verify"]>;

/** What a request says of itself, in one provider's scheme. */
interface Claim {
  /** Any one of them will do: a sender signs with two secrets while it changes over. */
  signatures: string[];
  key: string | Buffer;
  encoding: "hex" | "base64";
  /** What is signed ahead of the body. */
  preamble?: string;
  /** In seconds since 1970. */
  timestamp?: string;
}

/** Gives a header that the scheme cannot do without. */
type Header = (name: string) => string;

const TOLERANCE_SECONDS = 300;

const refusal = (message: string) => new Fault("invalid-signature", message, 401);

const after = (prefix: string, parts: string[]) =>
  parts.flatMap((part) => (part.trim().startsWith(prefix) ? [part.trim().slice(prefix.length)] : []));

const plainHmac = (key: string, value: string, prefix = ""): Claim => ({
  signatures: after(prefix, [value]),
  key,
  encoding: "hex",
});

const PRESETS: Record<NonNullable<Verify["preset"]>, (secret: string, header: Header) => Claim> = {
  github: (secret, header) => plainHmac(secret, header("x-hub-signature-256"), "sha256="),
  stripe(secret, header) {
    const parts = header("stripe-signature").split(",");
    const [timestamp = ""] = after("t=", parts);
    return { signatures: after("v1=", parts), key: secret, encoding: "hex", preamble: `${timestamp}.`, timestamp };
  },
  "standard-webhooks"(secret, header) {
    const timestamp = header("webhook-timestamp");
    return {
      signatures: after("v1,", header("webhook-signature").split(" ")),
      key: Buffer.from(secret.replace(/^whsec_/, ""), "base64"),
      encoding: "base64",
      preamble: `${header("webhook-id")}.${timestamp}.`,
      timestamp,
    };
  },
};

/** Throws a 401 unless the raw body is signed with the secret, and recently where the scheme says when. */
export function checkSignature(
  verify: Verify,
  headers: Readonly<Record<string, string>>,
  body: Buffer,
  now = Date.now(),
): void {
  const header: Header = (name) => {
    const value = headers[name.toLowerCase()];
    if (typeof value !== "string") throw refusal(`The request has no ${name} header.`);
    return value;
  };
  const { signatures, key, encoding, preamble, timestamp } = verify.preset
    ? PRESETS[verify.preset](verify.secret, header)
    : plainHmac(verify.secret, header(verify.header as string), verify.prefix);
  // Anyone could sign with an empty key, which is what a secret that is not base64 can come to.
  if (key.length === 0) throw refusal("The webhook's secret is not whsec_ followed by base64.");
  const expected = createHmac("sha256", key)
    .update(preamble ?? "")
    .update(body)
    .digest(encoding);
  if (!signatures.some((given) => sameText(encoding === "hex" ? given.toLowerCase() : given, expected))) {
    throw refusal("The signature does not match the body and the secret.");
  }
  if (timestamp !== undefined && !(Math.abs(now / 1000 - Number(timestamp)) <= TOLERANCE_SECONDS)) {
    throw refusal("The signature's timestamp is more than 5 minutes from the server's clock.");
  }
}
