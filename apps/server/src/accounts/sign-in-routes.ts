import { addressSchema, Fault } from "@signalbox/model";
import { localPath, type SignInOptions } from "@signalbox/model/api";
import { checkShape } from "@signalbox/model/file";
import type { Context, Hono } from "hono";
import { getSignedCookie, setSignedCookie } from "hono/cookie";
import { html } from "hono/html";
import { z } from "zod";
import type { Gate } from "../access/gate.ts";
import { parseBody } from "../http/body.ts";
import type { Env } from "../http/handler.ts";
import { bodyOf, forPeople, ownPages } from "../links/own-pages.ts";
import { deriveKey } from "../secrets/keys.ts";
import type { Services } from "../services.ts";
import { passwordResets } from "./password-reset.ts";
import { admit } from "./single-sign-on/admit.ts";
import type { Attempt, Provider } from "./single-sign-on/provider.ts";

const WAY_BACK = html`<footer><a href="/sign-in">Back to the sign-in page</a></footer>`;
const resetSchema = z.strictObject({ email: addressSchema });

const ATTEMPT_COOKIE = "signalbox-sso";
const ATTEMPT_SECONDS = 15 * 60;

/** `/auth/…`: what the sign-in page needs before anybody is signed in. */
export function signInRoutes(services: Services, gate: Gate): Hono<Env> {
  const { options, log } = services;
  const { publicUrl, singleSignOn } = options;
  const cookieKey = deriveKey(services.secretKey, "single sign-on").export();
  const { accounts } = gate.signIns;
  const resetPassword = passwordResets(services, accounts);
  let discovered: Provider | undefined;

  const signInOptions = async (): Promise<SignInOptions> => ({
    singleSignOn: singleSignOn ? `${publicUrl}/auth/sso` : null,
    hasAccounts: await accounts.exist(),
    resetsByMail: services.mail !== undefined,
  });

  /** What went wrong may name the provider's inner workings, so it goes to the log alone. */
  async function withProvider<Result>(work: (provider: Provider) => Promise<Result>): Promise<Result> {
    if (!singleSignOn) throw new Fault("not-found", "This server has no single sign-on.", 404);
    try {
      const { Provider } = await import("./single-sign-on/provider.ts");
      discovered ??= await Provider.discover(singleSignOn, `${publicUrl}/auth/sso/callback`);
      return await work(discovered);
    } catch (thrown) {
      const { message, error, error_description: description, cause } = thrown as Record<string, unknown>;
      log.warn({ message, error, description, cause: (cause as Error | undefined)?.message }, "Single sign-on failed");
      if (error === "access_denied") throw new Fault("forbidden", "Your provider did not let you sign in.", 403);
      throw new Fault(
        "provider-failed",
        "Single sign-on failed. Try again, or ask an admin to look at the server's log.",
        502,
      );
    }
  }

  async function begin(c: Context<Env>): Promise<Response> {
    const { url, attempt } = await withProvider((provider) => provider.begin());
    const kept = JSON.stringify({ ...attempt, next: localPath(c.req.query("next")) });
    // Lax, since the browser comes back from another site.
    const attributes = { path: "/auth", httpOnly: true, sameSite: "Lax", maxAge: ATTEMPT_SECONDS } as const;
    await setSignedCookie(c, ATTEMPT_COOKIE, kept, cookieKey, {
      ...attributes,
      secure: publicUrl.startsWith("https:"),
    });
    return c.redirect(url, 302);
  }

  async function finish(c: Context<Env>): Promise<Response> {
    const kept = await getSignedCookie(c, cookieKey, ATTEMPT_COOKIE);
    if (!kept)
      throw new Fault("stale-sign-in", "This sign-in took too long, or began in another browser. Try again.", 400);
    const { next, ...attempt }: Attempt & { next: string } = JSON.parse(kept);
    const vouched = await withProvider((provider) => provider.finish(new URL(c.req.url).search, attempt));
    await admit(c, vouched, services, gate.signIns);
    // The browser withholds the new cookie until it has loaded a page of this site, so that page sends it on.
    return c.redirect(`/sign-in?${new URLSearchParams({ next })}`, 302);
  }

  return ownPages()
    .get("/options", async (c) => c.json(await signInOptions()))
    .post("/reset", async (c) => {
      gate.cookie.refuseOtherOrigins(c.env);
      const { email } = checkShape(resetSchema, await parseBody(await bodyOf(c), 0), "The body");
      await resetPassword(email);
      return c.json({}, 202);
    })
    .get("/sso", (c) => forPeople(c, () => begin(c), WAY_BACK))
    .get("/sso/callback", (c) => forPeople(c, () => finish(c), WAY_BACK));
}
