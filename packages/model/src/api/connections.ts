import { z } from "zod";
import { pipelineIdSchema } from "../names.ts";
import { page, pageQuery, type Routes, text, time } from "./route.ts";

const webUrl = z
  .string()
  .max(2000)
  .refine((url) => /^https?:\/\//i.test(url) && URL.parse(url) !== null, "must be a URL that begins with https://");

/** What the server puts into the authorization URL itself. */
const OWN_PARAMETERS = /^(response_(type|mode)|client_id|redirect_uri|state|code_challenge(_method)?)$/;

const settings = {
  authorizationUrl: webUrl.describe("Where a person is sent to allow access."),
  tokenUrl: webUrl,
  clientId: text,
  origins: z
    .array(webUrl)
    .min(1)
    .max(50)
    .describe("The APIs that get the token, such as `https://api.example.com`. Only their origins count."),
  scope: z.string().max(8000).optional(),
  audience: text.optional(),
  resource: text.optional(),
  params: z
    .record(text, text)
    .refine(
      (params) => !Object.keys(params).some((name) => OWN_PARAMETERS.test(name)),
      "must not hold a parameter that Signalbox sets, such as state or redirect_uri",
    )
    .optional()
    .describe("Further parameters of the authorization URL, such as Google's `access_type`."),
};

export const connectionBodySchema = z.strictObject({
  ...settings,
  clientSecret: z
    .string()
    .min(1)
    .max(8000)
    .refine((secret) => !secret.includes("{{"), "must be the secret itself, which is stored encrypted")
    .nullable()
    .optional()
    .describe("No route shows it. Left out, it stays as it is while `tokenUrl` and `clientId` do. Null removes it."),
});
export type ConnectionBody = z.infer<typeof connectionBodySchema>;
export type ConnectionSettings = Omit<ConnectionBody, "clientSecret">;

const connectionSchema = z.object({
  name: z.string(),
  ...settings,
  hasClientSecret: z.boolean(),
  redirectUrl: z.string().describe("The redirect URL to register with the provider."),
  status: z.enum(["not-connected", "connected", "lost"]),
  connectedAt: time.nullable(),
  connectedBy: z.string().nullable().describe("Who asked for the link by which it was connected."),
  endsAt: time.nullable().describe("When access ends, if the provider gave no refresh token."),
  reason: z.string().nullable().describe("Why its access is lost."),
  lastLostAt: time.nullable().describe("When it last lost its access, even if it has been connected again."),
});
export type Connection = z.infer<typeof connectionSchema>;

/** Each connection has its own, so that one provider cannot pass its answer off as another's (RFC 9700, 4.4.2). */
export const redirectUrlOf = (publicUrl: string, name: string): string => `${publicUrl}/connections/${name}/callback`;

const params = z.object({ name: pipelineIdSchema });

export const connectionRoutes = {
  "GET /api/connections": {
    name: "listConnections",
    scope: "read",
    summary: "List connections, by name",
    query: pageQuery({}),
    reply: page({ connections: z.array(connectionSchema) }),
  },
  "GET /api/connections/:name": {
    name: "getConnection",
    scope: "read",
    summary: "Get a connection, without its tokens",
    params,
    reply: connectionSchema,
  },
  "PUT /api/connections/:name": {
    name: "setConnection",
    scope: "edit",
    summary: "Set up a connection to a provider of OAuth 2",
    description: "It stays connected if only the client secret or `params` change, or an origin is taken away.",
    params,
    body: connectionBodySchema,
    reply: connectionSchema,
  },
  "POST /api/connections/:name/connect": {
    name: "beginConnecting",
    scope: "edit",
    summary: "Get the link at which a person allows access",
    description: "It works once, for whoever opens it. Until then the connection stays as it is.",
    params,
    reply: z.object({ url: z.string(), expiresAt: time }),
  },
  "DELETE /api/connections/:name": {
    name: "deleteConnection",
    scope: "edit",
    summary: "Delete a connection and its tokens",
    params,
  },
} as const satisfies Routes;
