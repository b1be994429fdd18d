import { z } from "zod";
import { accountSchema, addressSchema, groupNameSchema } from "../account.ts";
import { auditEntrySchema } from "../audit.ts";
import { timeSchema } from "../time.ts";
import { page, pageQuery, type Routes, text, time } from "./route.ts";
import { PASSWORD_LENGTH, SCOPES } from "./scopes.ts";

export const passwordSchema = z.string().max(PASSWORD_LENGTH.most);

const name = z
  .string()
  .trim()
  .min(1)
  .max(200)
  .regex(/^\P{Cc}*$/u, "must not hold control characters");
const groups = z.array(groupNameSchema).max(200);
const scopes = z.array(z.enum(SCOPES)).max(SCOPES.length);
const invitation = z.string().describe("Shown this once. Posting `{password}` to it, once, sets the password.");

const signInSchema = z.object({
  id: z.string(),
  method: z.enum(["password", "invitation", "single-sign-on"]),
  at: time,
  expiresAt: time,
  from: z.string().describe("The network address from which it was made."),
  browser: z.string().describe("The User-Agent header."),
  current: z.boolean().describe("Whether this request came through it."),
});
export type SignInSummary = z.infer<typeof signInSchema>;

const listSignIns = { query: pageQuery({}), reply: page({ signIns: z.array(signInSchema) }) };

const auditFilters = {
  by: text.optional().describe("A person's address or a token's name."),
  action: text.regex(/^[a-z-]+$/, "must be an action, such as sign-in").optional(),
  target: text.optional(),
  from: timeSchema.optional(),
  to: timeSchema.optional(),
  format: z.enum(["json", "csv"]).optional().describe("CSV holds every entry that matches, whatever `limit` is."),
};

export const peopleRoutes = {
  "GET /api/users": {
    name: "listUsers",
    scope: "admin",
    summary: "List accounts, in order of address",
    query: pageQuery({
      search: text.optional().describe("The beginning of an address."),
      group: groupNameSchema.optional().describe("Only the enabled members of this group."),
    }),
    reply: page({ users: z.array(accountSchema) }),
  },
  "POST /api/users": {
    name: "inviteUser",
    scope: "admin",
    summary: "Make an account, and the link with which its owner chooses a password",
    body: z.strictObject({
      email: addressSchema,
      name: name.optional(),
      groups: groups.optional(),
      scopes: scopes.optional(),
    }),
    status: 201,
    reply: accountSchema.extend({ invitation }),
    auditFields: ["groups", "scopes"],
  },
  "GET /api/users/:id": { name: "getUser", scope: "admin", summary: "Get an account", reply: accountSchema },
  "PATCH /api/users/:id": {
    name: "changeUser",
    scope: "admin",
    summary: "Change an account's name, groups or scopes, or disable it",
    description: "It takes effect on open sign-ins too. Nobody can disable their own account, or give up `admin`.",
    body: z.strictObject({ name: name.nullable(), groups, scopes, disabled: z.boolean() }).partial(),
    reply: accountSchema,
    auditFields: ["groups", "scopes", "disabled"],
  },
  "POST /api/users/:id/invitation": {
    name: "resetPassword",
    scope: "admin",
    summary: "Make a new link with which the account's owner chooses a password",
    description: "Earlier links stop working. The old password works until the link is used.",
    reply: z.object({ invitation }),
  },
  "GET /api/users/:id/sign-ins": {
    name: "listSignIns",
    scope: "admin",
    summary: "List an account's sign-ins",
    ...listSignIns,
  },
  "DELETE /api/users/:id/sign-ins": { name: "endSignIns", scope: "admin", summary: "End all of an account's sign-ins" },
  "DELETE /api/users/:id/sign-ins/:signIn": {
    name: "endSignIn",
    scope: "admin",
    summary: "End one of an account's sign-ins",
  },
  "GET /api/groups": {
    name: "listGroups",
    scope: "edit",
    summary: "List the groups that have an enabled member",
    query: pageQuery({}),
    reply: page({ groups: z.array(z.object({ name: z.string(), members: z.int() })) }),
  },
  "GET /api/me/sign-ins": {
    name: "listOwnSignIns",
    scope: "signed-in",
    summary: "List your own sign-ins",
    ...listSignIns,
  },
  "DELETE /api/me/sign-ins/:signIn": {
    name: "endOwnSignIn",
    scope: "signed-in",
    summary: "End one of your own sign-ins",
  },
  "POST /api/me/password": {
    name: "changePassword",
    scope: "signed-in",
    summary: "Change your own password, and end your other sign-ins",
    body: z.strictObject({ current: passwordSchema, password: passwordSchema }),
  },
  "GET /api/audit": {
    name: "listAuditEntries",
    scope: "admin",
    summary: "List the audit log, newest first",
    query: pageQuery(auditFilters),
    reply: page({ entries: z.array(auditEntrySchema) }),
  },
} as const satisfies Routes;
