import type { JsonObject } from "@signalbox/model";
import { z } from "zod";
import type { Field } from "../../definition.ts";
import { selectOf } from "../../parts/fields.ts";
import { textSchema, urlSchema } from "../../parts/schemas.ts";

export const httpUrlSchema = urlSchema(/^https?:\/\//i, "https://example.com/orders");

export const authSchema = z.discriminatedUnion(
  "type",
  [
    z.strictObject({ type: z.literal("bearer"), token: textSchema }),
    // Some APIs take a key as the user name, with an empty password.
    z.strictObject({ type: z.literal("basic"), username: z.string(), password: z.string().default("") }),
    z.strictObject({
      type: z.literal("oauth2"),
      tokenUrl: httpUrlSchema,
      clientId: textSchema,
      clientSecret: textSchema,
      scope: z.string().optional(),
    }),
  ],
  { error: (issue) => (issue.code === "invalid_union" ? "must be bearer, basic or oauth2" : undefined) },
);

/** A field that is set stays in sight under another type, so that it can be cleared. */
const authField = (type: string, name: string, label: string, placeholder?: string): [string, Field] => [
  name,
  { label, placeholder, control: { kind: "text" }, shownIf: (auth: JsonObject) => auth.type === type || name in auth },
];

export const AUTH_FIELD: Field = {
  label: "Authentication",
  help: "Keep credentials in secrets, and read them here as {{ secrets.name }}.",
  control: {
    kind: "group",
    fields: {
      type: {
        label: "Type",
        control: selectOf({ bearer: "Bearer token", basic: "Basic", oauth2: "OAuth 2 client credentials" }),
        literal: true,
      },
      ...Object.fromEntries([
        authField("bearer", "token", "Token", "{{ secrets.token }}"),
        authField("basic", "username", "User name"),
        authField("basic", "password", "Password", "{{ secrets.password }}"),
        authField("oauth2", "tokenUrl", "Token URL", "https://example.com/oauth/token"),
        authField("oauth2", "clientId", "Client ID"),
        authField("oauth2", "clientSecret", "Client secret", "{{ secrets.clientSecret }}"),
        authField("oauth2", "scope", "Scope"),
      ]),
    },
  },
};
