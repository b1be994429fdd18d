import type { WebhookResponse } from "@signalbox/nodes";
import { FRAMING_HEADERS, mediaTypeOf } from "@signalbox/nodes/server";

const PLAIN_TEXT = "text/plain; charset=utf-8";
const BODILESS_STATUSES = [204, 205, 304];

/** The editor shares this origin, and these would let a pipeline act on the whole of it. */
const ORIGIN_HEADERS = [
  "alt-svc",
  "clear-site-data",
  "nel",
  "report-to",
  "service-worker-allowed",
  "set-cookie",
  "strict-transport-security",
];

/** A page shows, and its links and forms work, but it runs no script and belongs to no origin. */
const CONFINEMENT = {
  "content-security-policy": "sandbox allow-forms allow-popups",
  "x-content-type-options": "nosniff",
};

/** What a Respond node said, as the reply to the webhook's caller. */
export function toResponse({ status, headers: written, body }: WebhookResponse): Response {
  const headers = new Headers(written);
  for (const name of [...FRAMING_HEADERS, ...ORIGIN_HEADERS, "content-encoding"]) headers.delete(name);
  for (const [name, value] of Object.entries(CONFINEMENT)) headers.set(name, value);
  if (body === null || BODILESS_STATUSES.includes(status)) return new Response(null, { status, headers });

  const isText = typeof body === "string";
  const type = headers.get("content-type") ?? (isText ? PLAIN_TEXT : "application/json");
  // The editor's pages trust any script from this origin. Of several types, a browser takes the last.
  const isScript = type.split(",").some((part) => /script/.test(mediaTypeOf(part)));
  const needsCharset = type.startsWith("text/") && !type.includes(";");
  headers.set("content-type", isScript ? PLAIN_TEXT : needsCharset ? `${type}; charset=utf-8` : type);
  return new Response(isText ? body : JSON.stringify(body), { status, headers });
}
