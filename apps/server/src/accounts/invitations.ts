import { Fault } from "@signalbox/model";
import { PASSWORD_LENGTH, passwordSchema } from "@signalbox/model/api";
import { checkShape } from "@signalbox/model/file";
import type { Context, Hono } from "hono";
import { html } from "hono/html";
import { z } from "zod";
import type { Gate } from "../access/gate.ts";
import { parseBody } from "../http/body.ts";
import { isFormType, readForm } from "../http/form.ts";
import type { Env } from "../http/handler.ts";
import { bodyOf, forPeople, ownPages } from "../links/own-pages.ts";
import { page } from "../links/pages.ts";
import type { ServeOptions, Services } from "../services.ts";
import { accountIdIn, fits, newKey } from "./account-key.ts";
import type { Person } from "./accounts.ts";

const WEEK_MS = 7 * 86_400_000;

export function newInvitation({ publicUrl }: ServeOptions, accountId: string, lifetimeMs = WEEK_MS) {
  const { key, stored } = newKey(accountId, lifetimeMs);
  return { url: `${publicUrl}/invitations/${key}`, stored };
}

const bodySchema = z.object({ password: passwordSchema });

const isInvited = (key: string, person?: Person): person is Person =>
  fits(key, person?.credentials.invitation) || fits(key, person?.credentials.reset);

const spent = () => new Fault("not-found", "This link has been used, or has expired. Ask an admin for a new one.", 404);

function passwordPage({ account }: Person, alert?: string) {
  const title = account.joined ? "Choose a new password" : "Welcome to Signalbox";
  const content = html`<h1>${title}</h1>
<p>${account.joined ? "This signs you out everywhere else." : "Choose a password to finish setting up your account."}</p>
${alert && html`<p class="error" role="alert">${alert}</p>`}
<form method="post">
<div class="field"><label for="email">Email</label><input id="email" autocomplete="username" value="${account.email}" readonly></div>
<div class="field"><label for="password">Password</label>
<input id="password" name="password" type="password" autocomplete="new-password" minlength="${PASSWORD_LENGTH.least}" aria-describedby="rule" required autofocus>
<p class="help" id="rule">At least ${PASSWORD_LENGTH.least} characters. A few unrelated words make a good one.</p></div>
<div class="buttons"><button class="primary">Set password and sign in</button></div>
</form>`;
  return page(title, content);
}

/** `/invitations/<key>`: where a person chooses their password, at first or after a reset. */
export function invitationRoutes({ guesses }: Services, { signIns, cookie }: Gate): Hono<Env> {
  async function invited(c: Context<Env>): Promise<Person> {
    const key = c.req.param("key") ?? "";
    const id = accountIdIn(key);
    const person = id === undefined ? undefined : await signIns.accounts.find(id);
    if (isInvited(key, person)) return person;
    throw guesses.refuse(c.env) ?? spent();
  }

  async function accept(c: Context<Env>, { account }: Person, body: unknown): Promise<void> {
    cookie.refuseOtherOrigins(c.env);
    const password = await signIns.passwords.hash(checkShape(bodySchema, body, "The body").password, account.email);
    await signIns.open(c.env, account.email, "invitation", (person) => {
      if (!isInvited(c.req.param("key") ?? "", person)) throw spent();
      return { credentials: { password, invitation: undefined, reset: undefined, signIns: [] } };
    });
  }

  async function acceptForm(c: Context<Env>, contentType: string): Promise<Response> {
    const person = await invited(c);
    try {
      await accept(c, person, await readForm(await bodyOf(c), contentType));
      return c.redirect("/", 303);
    } catch (error) {
      if (!(error instanceof Fault) || error.code !== "weak-password") throw error;
      return c.html(passwordPage(person, error.message), 422);
    }
  }

  return ownPages()
    .get("/:key", (c) => forPeople(c, async () => c.html(passwordPage(await invited(c)))))
    .post("/:key", async (c) => {
      const contentType = c.req.header("content-type") ?? "";
      if (isFormType(contentType)) return forPeople(c, () => acceptForm(c, contentType));
      const person = await invited(c);
      await accept(c, person, await parseBody(await bodyOf(c), 0));
      return c.json({ email: person.account.email });
    });
}
