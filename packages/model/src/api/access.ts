import { z } from "zod";
import { accountSchema } from "../account.ts";
import { nameSchema } from "../names.ts";
import { passwordSchema } from "./people.ts";
import { page, pageQuery, type Routes, text, time } from "./route.ts";
import { SCOPES } from "./scopes.ts";

const scopes = z.array(z.enum(SCOPES));

export const meSchema = z.object({
  name: z.string().describe("The token's name, or the person's address."),
  account: accountSchema.optional().describe("A token has none."),
  scopes: scopes.describe("All that it may do, with the scopes that its own include."),
  server: z.object({ version: z.string(), publicUrl: z.string(), store: z.enum(["sqlite", "postgres"]) }),
});
export type Me = z.infer<typeof meSchema>;

const tokenSummarySchema = z.object({
  id: z.string(),
  name: z.string(),
  scopes,
  createdAt: time,
  createdBy: z.string(),
});
export type TokenSummary = z.infer<typeof tokenSummarySchema>;

export const accessRoutes = {
  "GET /api/me": {
    name: "getMe",
    scope: "signed-in",
    summary: "Say who is asking, and which server this is",
    reply: meSchema,
  },
  "POST /api/sign-in": {
    name: "signIn",
    scope: "public",
    summary: "Exchange an address and a password, or else the bearer token, for the editor's cookie",
    body: z.strictObject({ email: text.optional(), password: passwordSchema.optional() }),
    audit: "own",
    reply: meSchema,
  },
  "POST /api/sign-out": { name: "signOut", scope: "signed-in", summary: "End the cookie's sign-in" },
  "GET /api/tokens": {
    name: "listTokens",
    scope: "admin",
    summary: "List named tokens",
    query: pageQuery({}),
    reply: page({ tokens: z.array(tokenSummarySchema) }),
  },
  "POST /api/tokens": {
    name: "createToken",
    scope: "admin",
    summary: "Make a named token",
    body: z.strictObject({ name: nameSchema.max(100), scopes: scopes.min(1).max(SCOPES.length) }),
    status: 201,
    auditFields: ["scopes"],
    reply: tokenSummarySchema.extend({ token: z.string().describe("Shown this once; only its hash is kept.") }),
  },
  "DELETE /api/tokens/:id": { name: "revokeToken", scope: "admin", summary: "Revoke a token, and its sign-ins" },
} as const satisfies Routes;
