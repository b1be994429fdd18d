import { tmpdir } from "node:os";
import { checkedConfig, NODE_DEFINITIONS } from "@signalbox/nodes";
import { AddressGuard, loadExecutor } from "@signalbox/nodes/server";
import { freePort, milliseconds } from "@signalbox/testing";
import { mockHttp, mockSmtp, silence } from "@signalbox/testing/mocks";
import { expect, onTestFinished, test } from "vitest";
import { SecretSet, SecretUse } from "../secrets/secret-use.ts";
import { MemoryOfCall, SharedMemory } from "./call-memory.ts";

/** The result of one try, as the engine is given it. */
async function tryOnce(type, config, call = {}) {
  const executor = await loadExecutor(type, { guard: new AddressGuard(["127.0.0.1"]) });
  onTestFinished(() => executor.close?.());
  return executor.run(checkedConfig(NODE_DEFINITIONS.get(type), config), {
    call: { idempotencyKey: "key", attempt: 1, repeat: false, ...call },
    signal: new AbortController().signal,
    secrets: new SecretUse(new SecretSet(new Map())),
    memory: new MemoryOfCall(new SharedMemory(tmpdir()), "run"),
  });
}
const post = (url, more, call) => tryOnce("http-request", { url, method: "POST", ...more }, call);
const nowhere = async (scheme) => `${scheme}://127.0.0.1:${await freePort()}`;

test.each([
  [[400], false, true],
  [[429], true, true],
  [[409], false, true],
  [[409], true, false],
  [[500], false, false],
  [[307, 404], false, true],
  [[303, 404], false, false],
  [[302, 307, 403], false, false],
])("after the replies %j, to a repeat: %s, noEffect is %s", async (statuses, repeat, noEffect) => {
  const api = await mockHttp((_, count) => ({ status: statuses[count - 1], headers: { location: "/" } }));
  expect(await post(api.url, {}, { repeat })).toMatchObject({ error: { code: "http-status" }, noEffect });
});

test("a request that was never sent had no effect", async () => {
  const api = await mockHttp();
  const auth = {
    type: "oauth2",
    tokenUrl: (await mockHttp(() => ({ status: 500 }))).url,
    clientId: "a",
    clientSecret: "b",
  };
  const results = [
    await post(await nowhere("http")),
    await post(api.url.replace("http", "https")),
    await post(api.url, { auth }),
    await post(api.url, { body: [1], bodyType: "form" }),
  ];
  expect([results.map(({ noEffect }) => noEffect), api.requests]).toEqual([[true, true, true, true], []]);
});

test("a request with no reply, or whose redirect leads nowhere, may have had one", async () => {
  const location = await nowhere("http");
  const [silent, moved] = [await mockHttp(silence), await mockHttp(() => ({ status: 303, headers: { location } }))];
  expect(await post(silent.url, { timeout: milliseconds(1000) })).toMatchObject({ noEffect: false });
  expect(await post(moved.url)).toMatchObject({ noEffect: false });
});

test("a 409 to a repeat is tried again past the node's own attempts, though not for ever", async () => {
  const api = await mockHttp(() => ({ status: 409 }));
  const triesAgain = async (attempt, repeat) => (await post(api.url, {}, { attempt, repeat })).retryIn !== undefined;
  const answers = [triesAgain(1, false), triesAgain(1, true), triesAgain(7, true), triesAgain(8, true)];
  expect(await Promise.all(answers)).toEqual([false, true, true, false]);
});

test("an email had no effect if it was refused or no connection was made", async () => {
  const mail = { from: "a@example.test", to: "b@example.test", subject: "Hi", text: "Hi" };
  const refusing = await mockSmtp({ onData: (data, _, done) => data.resume().on("end", () => done(new Error("No"))) });
  for (const server of [refusing.url, await nowhere("smtp")]) {
    expect(await tryOnce("send-email", { ...mail, server })).toMatchObject({ noEffect: true });
  }
});
