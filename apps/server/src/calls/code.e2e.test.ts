import { milliseconds, serverForFile } from "@signalbox/testing";
import { attempt, attempting, journalOf } from "@signalbox/testing/attempt";
import { expect, test } from "vitest";

const server = await serverForFile();
const run = (code, more = {}) => attempt(server, "code", { code, ...more });

async function logsOf(config) {
  const { runId } = await server.startRun(attempting("code", config));
  await server.output(runId);
  return (await journalOf(server, runId)).find(({ kind, node }) => kind === "step" && node === "step").logs;
}

test.each([
  ["an endless loop", "for (;;) {}", 200, /did not finish within 200 milliseconds/],
  ["endless promises", "for (;;) await 0;", 200, /did not finish/],
  ["a slow built-in", "/^(a+)+$/.test('a'.repeat(50) + '!');", 200, /did not finish/],
  ["a few large allocations", "const all = []; for (;;) all.push(new Uint8Array(1e7));", 30_000, /more than 128 MB/],
  ["many small allocations", "let all = null; for (;;) all = [all, 'x'.repeat(900)];", 30_000, /more than 128 MB/],
  ["endless recursion", "const f = () => f() + 1; f();", 30_000, /stack overflow/],
  ["too deep a result", "let a = []; for (let i = 0; i < 300; i++) a = [a]; return a;", 30_000, /200 levels/],
  ["too large a result", "return 'x'.repeat(17 * 2 ** 20);", 30_000, /larger than 16 MiB/],
])("%s is stopped, and the next code runs", async (_, code, timeout, message) => {
  const { error } = await run(code, { timeout: milliseconds(timeout) });
  expect(error).toMatchObject({ code: "code-failed", message: expect.stringMatching(message) });
  expect(await run("return input + 1;", { input: 1 })).toEqual({ result: 2 });
});

test("the log is in the journal, also of code that ran out of time", async () => {
  expect(
    await logsOf({ code: "console.log('got', input); for (;;) {}", input: [1], timeout: milliseconds(1500) }),
  ).toEqual(["got [1]"]);
});

test("the log is bounded", async () => {
  const logs = await logsOf({ code: "for (let i = 0; i < 5000; i++) console.log(i);" });
  expect(logs.slice(199)).toEqual(["199", expect.stringMatching(/left out/)]);
});

test("code that spins holds up no other code, and can be cancelled", async () => {
  const { runId } = await server.startRun(attempting("code", { code: "for (;;) {}" }));
  expect(await run("return 1;")).toEqual({ result: 1 });
  expect((await server.client.run(runId)).endedAt).toBeNull();
  expect((await server.client.cancel(runId)).status).toBe("cancelled");
});
