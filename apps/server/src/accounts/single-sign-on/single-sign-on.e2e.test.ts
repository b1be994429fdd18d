import { freePort, graph, serverForFile, serverForTest, unique } from "@signalbox/testing";
import { browserForFile } from "@signalbox/testing/browser";
import { identityProviderForFile } from "@signalbox/testing/identity-provider";
import { newPerson } from "@signalbox/testing/people";
import { expect, test } from "vitest";

const provider = await identityProviderForFile();
const server = await serverForFile({ env: { ...provider.env, SIGNALBOX_OIDC_DOMAINS: "example.test" } });
provider.serve(server.url);
const open = browserForFile(server);

function userWith(claims = {}) {
  const user = unique("user");
  provider.users.set(user, { email: `${user}@example.test`, email_verified: true, ...claims });
  return user;
}

async function signIn(user, path = "/auth/sso?next=/api/me") {
  const page = await open(path, { token: null });
  if (!path.startsWith("/auth")) await page.getByRole("link", { name: "Continue with single sign-on" }).click();
  await page.getByLabel("User").fill(user);
  await page.getByRole("button", { name: "Log in" }).click();
  await page.waitForURL((url) => url.origin === server.url && url.pathname !== "/sign-in");
  return page;
}
const shownTo = async (user) => (await signIn(user)).locator("body").innerText();
const accountOf = async (user) => JSON.parse(await shownTo(user)).account;

test("someone new signs in through the provider, gets its groups and no scope, and arrives where they were going", async () => {
  await server.publish(graph({ start: { type: "form", path: "leave", title: "Ask for leave" } }));
  const user = userWith({ email: "Ada@Example.test", name: "Ada Byron", groups: ["Directors", "x@y"] });
  await (await signIn(user, "/forms/leave")).getByText("Signed in as ada@example.test").waitFor();
  const directors = () => server.client.list("GET /api/users", { query: { group: "directors" } });
  expect(await directors()).toMatchObject([
    { name: "Ada Byron", providerGroups: ["directors"], scopes: [], joined: true },
  ]);

  provider.users.set(user, { email: "renamed@example.test", email_verified: true });
  expect([(await accountOf(user)).email, await directors()]).toEqual(["ada@example.test", []]);
});

test("only a verified address finds an account, and only for the first user who brings it", async () => {
  const { id, email } = await newPerson(server, { email: "kate@example.test", scopes: ["admin"], groups: ["board"] });
  for (const claims of [
    { email, email_verified: false },
    { email, email_verified: undefined },
    { email: email.replace("k", "\u212a") },
  ]) {
    expect(await shownTo(userWith(claims))).toContain("no verified email address");
  }
  const [first, second] = [userWith({ email }), userWith({ email })];
  expect(await accountOf(first)).toMatchObject({ id, scopes: ["admin"], groups: ["board"] });
  expect(await shownTo(second)).toContain("belongs to another user");
  await server.client.request("PATCH /api/users/:id", { params: { id }, body: { disabled: true } });
  expect(await shownTo(first)).toContain("has been disabled");
});

test("someone from another domain needs an invitation, and no sign-in leads on to another site", async () => {
  const user = userWith({ email: "guest@other.test" });
  expect(await shownTo(user)).toContain("There is no account");
  await server.client.request("POST /api/users", { body: { email: "guest@other.test" } });
  const page = await signIn(user, `/auth/sso?next=//localhost:${server.port}/api/health`);
  await page.getByRole("navigation").waitFor();
});

test("a browser that did not begin the sign-in cannot finish it", async () => {
  const begun = await fetch(`${server.url}/auth/sso`, { redirect: "manual" });
  const cookie = begun.headers.get("set-cookie").split(";")[0];
  const callback = `${server.url}/auth/sso/callback?code=made-up&state=made-up`;
  for (const reply of [await fetch(callback), await fetch(callback, { headers: { cookie } })]) {
    expect([reply.ok, reply.headers.get("set-cookie")]).toEqual([false, null]);
  }
});

test("with no domains set, only the invited get in, and with * everyone whom the provider knows", async () => {
  const [stranger, invited] = [userWith(), userWith()];
  server.options.env = provider.env;
  await server.restart();
  await server.client.request("POST /api/users", { body: { email: `${invited}@example.test` } });
  expect(await shownTo(stranger)).toContain("There is no account");
  expect(await accountOf(invited)).toMatchObject({ joined: true });
  server.options.env = { ...provider.env, SIGNALBOX_OIDC_DOMAINS: "*" };
  await server.restart();
  expect(await accountOf(stranger)).toMatchObject({ scopes: [] });
});

test("half the settings stop the start, and a provider that is down stops only single sign-on", async () => {
  const issuer = { SIGNALBOX_OIDC_ISSUER: `http://127.0.0.1:${await freePort()}` };
  await expect(serverForTest({ env: issuer })).rejects.toThrow("needs all of");
  const own = await serverForTest({ env: { ...provider.env, ...issuer } });
  expect((await fetch(`${own.url}/auth/sso`)).status).toBe(502);
});
