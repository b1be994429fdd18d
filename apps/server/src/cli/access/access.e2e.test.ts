import { sequence, serverForFile } from "@signalbox/testing";
import { commandLine } from "@signalbox/testing/command";
import { ALLOW_MOCKS, mockHttp } from "@signalbox/testing/mocks";
import { expect, test } from "vitest";

const server = await serverForFile(ALLOW_MOCKS);
const { signalbox, start } = commandLine(server);

test("a secret comes from standard input, without its last line break, and is never printed", async () => {
  const set = await start(["secret", "set", "apiKey"], { input: "\uFEFF hunter2é\r\n" }).ended;
  expect(set).toEqual({ status: 0, stdout: "Set the secret apiKey.\n", stderr: "" });
  const api = await mockHttp();
  const call = { type: "http-request", method: "POST", url: api.url, body: "{{ secrets.apiKey }}" };
  await server.output((await server.startRun(sequence({ call }))).runId);
  expect(api.requests[0].body).toBe(" hunter2é");

  const listed = (await signalbox("secret", "list", "--json")).stdout;
  expect(JSON.parse(listed)).toMatchObject([{ name: "apiKey" }]);
  expect(listed).not.toContain("hunter2");
  expect((await signalbox("secret", "delete", "apiKey")).status).toBe(0);
  expect(await server.client.list("GET /api/secrets")).toEqual([]);
});

test.each([[["key", "hunter2"]], [["key=hunter2"]], [["key"]]])(
  "a secret's value among the arguments, or none at all, is refused and not repeated: %j",
  async (args) => {
    const { status, stderr } = await signalbox("secret", "set", ...args);
    expect(status).toBe(1);
    expect(stderr).not.toContain("hunter2");
    expect(await server.client.list("GET /api/secrets")).toEqual([]);
  },
);

test("a named token may do what its scopes allow, until it is revoked", async () => {
  const token = (
    await signalbox("token", "create", "--scope", "emit,answer", "--scope", "operate", "shop")
  ).stdout.trim();
  const asShop = async (...args) => (await signalbox(...args, "--token", token)).status;
  expect(JSON.parse((await signalbox("token", "list", "--json")).stdout)).toMatchObject([
    { name: "shop", scopes: ["emit", "answer", "operate"] },
  ]);
  expect([await asShop("emit", "Approved"), await asShop("secret", "delete", "key")]).toEqual([0, 4]);
  expect((await signalbox("token", "revoke", "shop")).status).toBe(0);
  expect(await asShop("emit", "Approved")).toBe(4);
  expect((await signalbox("token", "create", "shop", "--scope", "write")).stderr).toContain("The scopes are read, ");
});

test("accounts are managed by address, and the audit log shows it", async () => {
  expect((await signalbox("user", "invite", "Ada@example.test", "--group", "a,b", "--scope", "read")).stdout).toContain(
    "/invitations/",
  );
  expect((await signalbox("user", "disable", "ada@example")).stderr).toContain("There is no account");
  await signalbox("user", "set", "ADA@example.test", "--scope", "");
  await signalbox("user", "disable", "ada@example.test");
  expect(JSON.parse((await signalbox("user", "list", "--json")).stdout)).toMatchObject([
    { groups: ["a", "b"], scopes: [], disabled: true },
  ]);
  expect((await signalbox("audit", "--target", "ada@example.test", "--csv")).stdout.match(/\w+-user/g)).toEqual([
    "change-user",
    "change-user",
    "invite-user",
  ]);
  expect((await signalbox("audit", "--limit", "1")).stdout).toContain('"disabled":true');
});
