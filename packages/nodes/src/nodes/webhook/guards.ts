import type { JsonObject } from "@signalbox/model";
import { z } from "zod";
import type { Field } from "../../definition.ts";
import { selectOf } from "../../parts/fields.ts";
import { headerNameSchema, textSchema } from "../../parts/schemas.ts";

// The three ways in which a Webhook node says who may call it: a signature, a credential, and a page's origin.

const PROVIDERS = {
  github: "GitHub",
  shopify: "Shopify",
  slack: "Slack",
  stripe: "Stripe",
  twilio: "Twilio",
  "standard-webhooks": "Standard Webhooks, Svix",
};

export const verifySchema = z
  .strictObject({
    preset: z.enum(Object.keys(PROVIDERS) as (keyof typeof PROVIDERS)[]).optional(),
    secret: textSchema,
    header: headerNameSchema.optional(),
    prefix: z.string().optional(),
    algorithm: z.enum(["sha1", "sha256", "sha512"]).optional(),
  })
  .refine(({ preset, header }) => preset !== undefined || header !== undefined, {
    path: ["header"],
    error: "is required unless a Provider is chosen",
  });

export const VERIFY_FIELD: Field = {
  label: "Verify signature",
  help: "A request whose signature is wrong gets 401 and starts nothing.",
  control: {
    kind: "group",
    fields: {
      preset: {
        label: "Provider",
        control: selectOf(PROVIDERS),
        placeholder: "Other",
        help: "For any other provider, the signature is an HMAC of the raw body, in hex or base64.",
      },
      secret: { label: "Secret", control: { kind: "text" }, placeholder: "{{ secrets.webhook }}" },
      header: {
        label: "Header",
        control: { kind: "text" },
        help: "The header that holds the signature. Needed when no provider is chosen.",
        placeholder: "x-signature",
        shownIf: ({ preset }) => preset === undefined,
      },
      prefix: {
        label: "Prefix",
        control: { kind: "text" },
        help: "What stands before the signature in that header.",
        placeholder: "sha256=",
        shownIf: ({ preset }) => preset === undefined,
      },
      algorithm: {
        label: "Hash",
        control: selectOf({ sha1: "SHA-1", sha256: "SHA-256", sha512: "SHA-512" }),
        fallback: "sha256",
        shownIf: ({ preset }) => preset === undefined,
      },
    },
  },
};

export const authSchema = z.discriminatedUnion(
  "type",
  [
    z.strictObject({ type: z.literal("bearer"), token: textSchema }),
    z.strictObject({ type: z.literal("basic"), username: textSchema, password: z.string().default("") }),
    z.strictObject({ type: z.literal("header"), name: headerNameSchema, value: textSchema }),
    z.strictObject({ type: z.literal("query"), name: textSchema, value: textSchema }),
  ],
  { error: (issue) => (issue.code === "invalid_union" ? "must be bearer, basic, header or query" : undefined) },
);

/** A field that is set stays in sight under another type, so that it can be cleared. */
const fieldFor = (types: string[], name: string, label: string, placeholder?: string): Record<string, Field> => ({
  [name]: {
    label,
    placeholder,
    control: { kind: "text" },
    shownIf: (auth: JsonObject) => types.includes(auth.type as string) || name in auth,
  },
});

export const AUTH_FIELD: Field = {
  label: "Authentication",
  help: "A request without this credential gets 401 and starts nothing. The run does not get to see it.",
  control: {
    kind: "group",
    fields: {
      type: {
        label: "Type",
        control: selectOf({ bearer: "Bearer token", basic: "Basic", header: "Header", query: "Query parameter" }),
        literal: true,
      },
      ...fieldFor(["bearer"], "token", "Token", "{{ secrets.token }}"),
      ...fieldFor(["basic"], "username", "User name"),
      ...fieldFor(["basic"], "password", "Password", "{{ secrets.password }}"),
      ...fieldFor(["header", "query"], "name", "Name", "x-api-key"),
      ...fieldFor(["header", "query"], "value", "Value", "{{ secrets.key }}"),
    },
  },
};

const isOrigin = (text: string) => text === "*" || URL.parse(text)?.origin === text;

export const originsSchema = z.array(
  z.string().refine(isOrigin, "must be * or an origin with no path, such as https://shop.example.com"),
);

export const ORIGINS_FIELD: Field = {
  label: "Allowed origins",
  control: { kind: "value" },
  help: 'The sites whose pages may call it and read the reply, such as ["https://shop.example.com"], or ["*"] for all.',
  advanced: true,
};
