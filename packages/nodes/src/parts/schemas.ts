import { durationSchema, type Json, jsonObjectSchema, jsonSchema, setField } from "@signalbox/model";
import { z } from "zod";

/** As a value shows inside longer text. */
export const asText = (value: Json): string =>
  typeof value === "string" ? value : value === null ? "" : JSON.stringify(value);

/** Words for people, which any value can stand for. */
export const proseSchema = jsonSchema.transform(asText);

/** Text that something depends on, so that a missing value must not pass as empty. */
export const textSchema = z.union([z.string().min(1), z.number().transform(String)], "must be text");

/** Passes the list through without a copy. */
export const listSchema = z.custom<Json[]>(Array.isArray, "must be a list").meta({ type: "array" });

export const urlSchema = (protocol: RegExp, example: string) =>
  z.string().refine((url) => protocol.test(url) && URL.parse(url) !== null, `must be a URL such as ${example}`);

export const HTTP_METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"] as const;
export const methodSchema = z.string().toUpperCase().pipe(z.enum(HTTP_METHODS));

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_VALUE = /^[\t\x20-\x7e\x80-\xff]*$/;

export const headerNameSchema = z.string().regex(HEADER_NAME, "is not the name of a header");

/** A header whose value is null is left out. */
export const headersSchema = jsonObjectSchema.transform((written, context) => {
  const headers: Record<string, string> = {};
  for (const [name, value] of Object.entries(written)) {
    const text = asText(value);
    if (!HEADER_NAME.test(name)) {
      context.addIssue({ code: "custom", message: `has "${name}", which is not the name of a header` });
    } else if (!HEADER_VALUE.test(text)) {
      context.addIssue({ code: "custom", path: [name], message: "must be one line of Latin-1 text" });
    } else if (value !== null) setField(headers, name, text);
  }
  return headers;
});

/** How long a call may take. Many libraries read zero as no limit at all. */
export const timeLimitSchema = durationSchema.refine(({ value }) => value !== 0, "must be more than zero");
