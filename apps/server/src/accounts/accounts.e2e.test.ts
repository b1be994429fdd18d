import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { serverForFile, serverForTest, unique } from "@signalbox/testing";
import { clockAhead } from "@signalbox/testing/clock";
import { mockSmtp } from "@signalbox/testing/mocks";
import { browserOf, newPerson, PASSWORD, postJson } from "@signalbox/testing/people";
import { postgresForFile } from "@signalbox/testing/postgres";
import { expect, test } from "vitest";

const server = await serverForFile({ args: ["--log-level", "debug"] });
const postgres = await postgresForFile();

const OTHER_PASSWORD = "nine herons wade ashore";
const invite = (body = {}) =>
  server.client.request("POST /api/users", { body: { email: `${unique("u")}@example.test`, ...body } });
const signIn = (email, password = PASSWORD, headers = {}) =>
  postJson(`${server.url}/api/sign-in`, { email, password }, headers);
const change = ({ id }, body, client = server.client) =>
  client.request("PATCH /api/users/:id", { params: { id }, body });
const statusOf = async ({ headers }, path = "/api/me", on = server) => (await fetch(on.url + path, { headers })).status;

test("an invitation survives being looked at and a weak password, and of two who accept it at once one does", async () => {
  const { invitation, email } = await invite();
  expect(await (await fetch(invitation)).text()).toContain(email);
  for (const password of ["short", "aaaaaaaaaaaaaaaa", email]) {
    expect(await (await postJson(invitation, { password })).json()).toMatchObject({ code: "weak-password" });
  }
  const passwords = [PASSWORD, OTHER_PASSWORD];
  const replies = await Promise.all(passwords.map((password) => postJson(invitation, { password })));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 404]);
  for (const [index, password] of passwords.entries())
    expect((await signIn(email, password)).ok).toBe(replies[index].ok);
});

test("addresses and groups compare without regard to case", async () => {
  const [name, group] = [unique("Ada"), unique("Board")];
  const ada = await newPerson(server, { email: `${name}@Example.test`, groups: [group, group.toUpperCase()] });
  expect([ada.email, ada.groups]).toEqual([`${name}@example.test`.toLowerCase(), [group.toLowerCase()]]);
  await expect(invite({ email: ada.email.toUpperCase() })).rejects.toMatchObject({ code: "address-taken" });
  expect((await signIn(ada.email.toUpperCase())).status).toBe(200);
  const found = await server.client.list("GET /api/users", { query: { search: name.toUpperCase(), group } });
  expect(found.map(({ id, joined }) => [id, joined])).toEqual([[ada.id, true]]);
});

test("a group lists its enabled members, page by page", async () => {
  const group = unique("g");
  const all = await Promise.all([1, 2, 3, 4].map(() => invite({ groups: [group] })));
  await invite({ groups: [`${group}x`] });
  await change(all[0], { disabled: true });
  await change(all[1], { groups: [] });
  const members = await server.client.list("GET /api/users", { query: { group, limit: 1 } });
  expect(members.map(({ email }) => email)).toEqual([all[2].email, all[3].email].sort());
  expect(await server.client.list("GET /api/groups", { query: { limit: 1 } })).toContainEqual({
    name: group,
    members: 2,
  });
});

test("a wrong password, an unknown address and a disabled account get one and the same refusal", async () => {
  const [ada, bob] = [await newPerson(server), await newPerson(server)];
  await change(bob, { disabled: true });
  const replies = [
    await signIn(ada.email, OTHER_PASSWORD),
    await signIn("nobody@example.test"),
    await signIn(bob.email),
  ];
  expect(new Set(await Promise.all(replies.map((reply) => reply.text()))).size).toBe(1);
  expect(replies[0].status).toBe(401);
});

test("after ten wrong guesses even the right password is refused, until a reset, and nobody else is locked out", async () => {
  const [ada, bob] = [await newPerson(server), await newPerson(server)];
  const guesses = await Promise.all(Array.from({ length: 12 }, (_, n) => signIn(ada.email, `guess ${n}`)));
  expect(guesses.filter(({ status }) => status === 401)).toHaveLength(10);
  expect([(await signIn(ada.email)).status, (await signIn(bob.email)).status, await statusOf(ada)]).toEqual([
    429, 200, 200,
  ]);
  const { invitation } = await server.client.request("POST /api/users/:id/invitation", { params: { id: ada.id } });
  await postJson(invitation, { password: OTHER_PASSWORD });
  expect([await statusOf(ada), (await signIn(ada.email, OTHER_PASSWORD)).status]).toEqual([401, 200]);
});

test.each([
  ["disabling", (person) => change(person, { disabled: true }), 401],
  ["taking the scope away", (person) => change(person, { scopes: [] }), 403],
  ["ending the sign-ins", ({ id }) => server.client.request("DELETE /api/users/:id/sign-ins", { params: { id } }), 401],
  ["signing out", ({ client }) => client.request("POST /api/sign-out"), 401],
])("%s ends requests and the event stream, and enabling brings no sign-in back", async (_, act, status) => {
  const ada = await newPerson(server, { scopes: ["read"] });
  const stream = await fetch(`${server.url}/api/events`, { headers: ada.headers });
  expect(stream.status).toBe(200);
  await act(ada);
  await stream.text();
  await change(ada, { disabled: false });
  expect(await statusOf(ada, "/api/runs")).toBe(status);
});

test("a person sees and ends their own sign-ins only, and a new password ends the others", async () => {
  const [ada, bob] = [await newPerson(server), await newPerson(server)];
  const [phone, tablet] = [browserOf(server, await signIn(ada.email)), browserOf(server, await signIn(ada.email))];
  const signIns = await ada.client.list("GET /api/me/sign-ins");
  expect(signIns.map(({ method, current }) => `${method} ${current}`)).toEqual([
    "password false",
    "password false",
    "invitation true",
  ]);
  const end = ({ client }) => client.request("DELETE /api/me/sign-ins/:signIn", { params: { signIn: signIns[0].id } });
  await expect(end(bob)).rejects.toMatchObject({ status: 404 });
  await end(ada);
  expect([await statusOf(tablet), await statusOf(phone)]).toEqual([401, 200]);
  const renew = (current) =>
    ada.client.request("POST /api/me/password", { body: { current, password: OTHER_PASSWORD } });
  await expect(renew(OTHER_PASSWORD)).rejects.toMatchObject({ code: "wrong-password" });
  await renew(PASSWORD);
  expect([await statusOf(phone), await statusOf(ada), (await signIn(ada.email)).status]).toEqual([401, 200, 401]);
});

test("admins cannot lock themselves out, not even two who disable each other at once", async () => {
  const [ada, bob] = [await newPerson(server, { scopes: ["admin"] }), await newPerson(server, { scopes: ["admin"] })];
  for (const body of [{ disabled: true }, { scopes: ["edit"] }]) {
    await expect(change(ada, body, ada.client)).rejects.toMatchObject({ code: "own-account" });
  }
  await Promise.allSettled([change(ada, { disabled: true }, bob.client), change(bob, { disabled: true }, ada.client)]);
  expect([await statusOf(ada, "/api/users"), await statusOf(bob, "/api/users")].sort()).toEqual([200, 401]);
});

test("another site can neither sign a browser in nor accept an invitation", async () => {
  const [ada, { invitation }, origin] = [await newPerson(server), await invite(), "https://other.example.test"];
  expect((await signIn(ada.email, PASSWORD, { origin })).status).toBe(403);
  expect((await postJson(invitation, { password: PASSWORD }, { origin })).status).toBe(403);
});

test("no password, invitation or cookie reaches the log or the data folder", async () => {
  const ada = await newPerson(server);
  await signIn(PASSWORD);
  const kept = server.log + readdirSync(server.data).map((name) => readFileSync(join(server.data, name), "latin1"));
  for (const secret of [PASSWORD, ada.invitation.slice(-43), ada.headers.cookie.slice(-43)])
    expect(kept.includes(secret)).toBe(false);
});

test("a reset is mailed once, only to an account that has a password, and changes nothing until it is used", async () => {
  const smtp = await mockSmtp();
  const own = await serverForTest({ env: { SIGNALBOX_SMTP_URL: smtp.url, SIGNALBOX_MAIL_FROM: "box@example.test" } });
  const ada = await newPerson(own);
  const invited = await own.client.request("POST /api/users", { body: { email: "invited@example.test" } });
  for (const email of ["nobody@example.test", invited.email, ada.email, ada.email]) {
    expect((await postJson(`${own.url}/auth/reset`, { email })).status).toBe(202);
  }
  await expect.poll(() => smtp.mails.flatMap(({ to }) => to)).toEqual([ada.email]);
  expect(await statusOf(ada, "/api/me", own)).toBe(200);
  const [link] = /http\S+/.exec(smtp.mails[0].text);
  const accept = async () => (await postJson(link, { password: OTHER_PASSWORD })).status;
  expect([await accept(), await accept(), await statusOf(ada, "/api/me", own), smtp.mails.length]).toEqual([
    200, 404, 401, 1,
  ]);
});

test("a reset that was asked for while the clock was ahead does not bar the next", async () => {
  const smtp = await mockSmtp();
  const env = { SIGNALBOX_SMTP_URL: smtp.url, SIGNALBOX_MAIL_FROM: "box@example.test" };
  const own = await serverForTest({ env: { ...env, NODE_OPTIONS: clockAhead(86_400_000) } });
  const { email } = await newPerson(own);
  await postJson(`${own.url}/auth/reset`, { email });
  await expect.poll(() => smtp.mails).toHaveLength(1);
  await own.kill("SIGTERM");
  own.options.env = env;
  await own.start();
  await postJson(`${own.url}/auth/reset`, { email });
  await expect.poll(() => new Set(smtp.mails.map(({ text }) => text)).size).toBe(2);
});

test("the printed link leads to making the first account, and afterwards to the editor", async () => {
  const own = await serverForTest();
  await expect.poll(() => own.log).toContain("?token=");
  const follow = async () =>
    (await fetch(/http\S+\?token=\S+/.exec(own.log)[0], { redirect: "manual" })).headers.get("location");
  expect(await follow()).toBe("/welcome");
  await newPerson(own, { scopes: ["admin"] });
  expect(await follow()).toBe("/");
});

test.skipIf(!postgres)("instances share accounts, sign-ins, their ends and the audit log", async () => {
  const args = ["--database-url", await postgres.newDatabase()];
  const [a, b] = await Promise.all([serverForTest({ args }), serverForTest({ args })]);
  const admins = [
    await newPerson(a, { scopes: ["admin"], groups: ["x"] }),
    await newPerson(b, { scopes: ["admin"], groups: ["x"] }),
  ];
  expect(await statusOf(admins[0], "/api/me", b)).toBe(200);
  await Promise.allSettled(admins.map(({ client }, n) => change(admins[1 - n], { disabled: true }, client)));
  await expect
    .poll(async () => (await Promise.all(admins.map((one) => statusOf(one, "/api/me", b)))).sort())
    .toEqual([200, 401]);
  expect(await a.client.list("GET /api/groups")).toEqual([{ name: "x", members: 1 }]);
  expect(await a.client.list("GET /api/users", { query: { group: "x", search: "u" } })).toHaveLength(1);
  expect(await b.client.list("GET /api/audit", { query: { action: "change-user" } })).toHaveLength(1);
});
