import { createHmac, hash } from "node:crypto";
import { Fault } from "@signalbox/model";
import type { WebhookConfig } from "@signalbox/nodes";
import { mediaTypeOf, URL_ENCODED } from "@signalbox/nodes/server";
import { sameText } from "../access/same-text.ts";
import { urlEncodedFields } from "../http/form.ts";

type Verify = NonNullable<WebhookConfig["verify"]>;

export interface SignedRequest {
  /** As its sender wrote it. */
  url: string;
  headers: Readonly<Record<string, string>>;
  /** One, or if it came compressed, both forms: senders differ in which they sign. */
  bodies: Buffer[];
}

/** What a request says of itself, in one provider's scheme. */
interface Claim {
  /** Any one of them will do: a sender signs with two secrets while it changes over. */
  signatures: string[];
  key: string | Buffer;
  algorithm?: Verify["algorithm"];
  /** What may have been signed, each in its pieces. */
  messages: (string | Buffer)[][];
  /** In seconds since 1970. */
  timestamp?: string;
}

/** Gives the first of these headers that the request has. The scheme cannot do without one. */
type Header = (...names: string[]) => string;
type Scheme = (secret: string, header: Header, request: SignedRequest) => Claim;

const TOLERANCE_SECONDS = 300;

const refusal = (message: string) => new Fault("invalid-signature", message, 401);

const after = (prefix: string, parts: string[]) =>
  parts.flatMap((part) => (part.trim().startsWith(prefix) ? [part.trim().slice(prefix.length)] : []));

const bodyAfter = (preamble: string, { bodies }: SignedRequest) => bodies.map((body) => [preamble, body]);

const plainHmac =
  (name: string, prefix = "", algorithm?: Claim["algorithm"]): Scheme =>
  (key, header, request) => ({
    signatures: after(prefix, [header(name)]),
    key,
    algorithm,
    messages: bodyAfter("", request),
  });

/** Twilio signs the URL, then a form's fields in order. Any other body is vouched for by its hash in the URL. */
function twilioMessages({ url, headers, bodies: [body = Buffer.alloc(0)] }: SignedRequest): string[][] {
  const { origin, protocol, hostname, port, searchParams } = new URL(url);
  let fields: string[] = [];
  if (searchParams.has("bodySHA256")) {
    if (searchParams.get("bodySHA256") !== hash("sha256", body)) return [];
  } else if (mediaTypeOf(headers["content-type"]) === URL_ENCODED) {
    const pairs = urlEncodedFields(body, URL_ENCODED);
    if (pairs.some(([, value]) => typeof value !== "string")) return [];
    fields = [...new Set(pairs.map((pair) => pair.join("\0")))].sort().map((pair) => pair.replace("\0", ""));
  } else if (body.length > 0) return [];
  // Whether it signs the port depends on the product that calls.
  const ports = ["", `:${port || (protocol === "https:" ? 443 : 80)}`];
  return ports.map((written) => [`${protocol}//${hostname}${written}${url.slice(origin.length)}`, ...fields]);
}

const PRESETS: Record<NonNullable<Verify["preset"]>, Scheme> = {
  github: plainHmac("x-hub-signature-256", "sha256="),
  shopify: plainHmac("x-shopify-hmac-sha256"),
  stripe(key, header, request) {
    const parts = header("stripe-signature").split(",");
    const [timestamp = ""] = after("t=", parts);
    return { signatures: after("v1=", parts), key, messages: bodyAfter(`${timestamp}.`, request), timestamp };
  },
  slack(key, header, request) {
    const timestamp = header("x-slack-request-timestamp");
    const signatures = after("v0=", [header("x-slack-signature")]);
    return { signatures, key, messages: bodyAfter(`v0:${timestamp}:`, request), timestamp };
  },
  twilio: (key, header, request) => ({
    signatures: [header("x-twilio-signature")],
    key,
    algorithm: "sha1",
    messages: twilioMessages(request),
  }),
  "standard-webhooks"(secret, header, request) {
    const field = (name: string) => header(`webhook-${name}`, `svix-${name}`);
    const timestamp = field("timestamp");
    return {
      signatures: after("v1,", field("signature").split(" ")),
      key: Buffer.from(secret.replace(/^whsec_/, ""), "base64"),
      messages: bodyAfter(`${field("id")}.${timestamp}.`, request),
      timestamp,
    };
  },
};

/** In hex, or in either alphabet of base64. */
const spells = (given: string, digest: Buffer): boolean =>
  sameText(given.toLowerCase(), digest.toString("hex")) ||
  sameText(given, digest.toString("base64")) ||
  sameText(given.replace(/={1,2}$/, ""), digest.toString("base64url"));

/** Throws a 401 unless the request is signed with the secret, and recently where the scheme says when. */
export function checkSignature(verify: Verify, request: SignedRequest, now = Date.now()): void {
  const header: Header = (...names) => {
    const value = names.map((name) => request.headers[name.toLowerCase()]).find((one) => typeof one === "string");
    if (value === undefined) throw refusal(`The request has no ${names.join(" or ")} header.`);
    return value;
  };
  const scheme = verify.preset
    ? PRESETS[verify.preset]
    : plainHmac(verify.header as string, verify.prefix, verify.algorithm);
  const { signatures, key, algorithm = "sha256", messages, timestamp } = scheme(verify.secret, header, request);
  // Anyone could sign with an empty key, which is what a secret that is not base64 can come to.
  if (key.length === 0) throw refusal("The webhook's secret is not whsec_ followed by base64.");
  const digests = messages.map((pieces) =>
    pieces.reduce((hmac, piece) => hmac.update(piece), createHmac(algorithm, key)).digest(),
  );
  if (!digests.some((digest) => signatures.some((given) => spells(given, digest)))) {
    throw refusal("The signature does not match the body and the secret.");
  }
  if (timestamp !== undefined && !(Math.abs(now / 1000 - Number(timestamp)) <= TOLERANCE_SECONDS)) {
    throw refusal("The signature's timestamp is more than 5 minutes from the server's clock.");
  }
}
