import { format } from "@cfworker/json-schema";

type Check = (text: string) => boolean;
const {
  regex,
  uri,
  email,
  hostname,
  "uri-reference": uriReference,
} = format as Record<"regex" | "uri" | "email" | "hostname" | "uri-reference", Check>;

function isWebAddress(text: string): boolean {
  if (!/^(https?|ftp):\/\/[^/\\]/i.test(text) || /\s/.test(text)) return false;
  const url = URL.parse(text);
  return url !== null && !/(^|\.)[-.]|-(\.|$)/.test(url.hostname);
}

// The host builds a large set for each `\p{L}` that it parses, so a property that has passed once stands in as `\d`.
const knownProperties = new Set<string>();
function cheapEscape(written: string): string {
  if (written.length === 2 || !(knownProperties.has(written) || regex(written))) return written;
  knownProperties.add(written);
  return "\\d";
}

/** The international form of a format allows other letters wherever the plain one allows an `a`. */
const international =
  (check: Check): Check =>
  (text) =>
    check(text.replace(/[^\0-\x9f\s]/gu, "a"));

const isHostname: Check = (text) => hostname(text.replace(/\.$/, ""));
const amounts = (units: string) => [...units].map((unit) => `(\\d+([.,]\\d+)?${unit})?`).join("");
/** ISO 8601's, as programs write them. The validator's own has no fractions, and refuses `PT1H30S`. */
const DURATION = new RegExp(`^-?P(?!$)${amounts("YMWD")}(T(?!$)${amounts("HMS")})?$`);

/** The formats that the validator lacks, reads too narrowly, or checks with an expression that backtracks for ever. */
export const FORMATS: Record<string, Check> = {
  url: isWebAddress,
  regex: (text) => regex(text.replace(/\\(?:[pP]\{[\w=]+\}|.)/gs, cheapEscape)),
  duration: (text) => DURATION.test(text),
  hostname: isHostname,
  "idn-hostname": international(isHostname),
  "idn-email": international(email),
  iri: international(uri),
  "iri-reference": international(uriReference),
};
