import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { folderForTest, serverForFile, unique, waitingFor } from "@signalbox/testing";
import { commandLine } from "@signalbox/testing/command";
import { expect, test } from "vitest";

const server = await serverForFile();
const { client } = server;
const { signalbox, start } = commandLine(server);

const emit = (input, ...args) => start(["emit", ...args], { input }).ended;

/** A new signal that is saved when it is emitted, with what has been saved of it, oldest first. */
async function caughtSignal() {
  const signal = unique("S");
  const pipeline = await server.publish(waitingFor(signal));
  const line = (key, more) => JSON.stringify({ signal, key, ...more });
  const keys = async () =>
    (await client.list("GET /api/saved-signals", { query: { signal } })).map(({ key }) => key).reverse();
  return { signal, pipeline, line, keys };
}

test("one emit takes Emit's fields as options, and says what became of it", async () => {
  const { signal, pipeline } = await caughtSignal();
  const { runId } = await client.start(pipeline, { payload: { key: "007" } });
  const args = ["emit", signal, "--key", "007", "--id", "mail-1", "--payload", '{"by": "Zoë"}'];
  expect(await signalbox(...args)).toEqual({ status: 0, stdout: `Delivered.\nreached ${runId}\n`, stderr: "" });
  expect(await server.output(runId)).toEqual({ by: "Zoë" });
  expect(JSON.parse((await signalbox(...args, "--json")).stdout)).toMatchObject({ id: "mail-1", outcome: "duplicate" });

  expect((await signalbox("emit", signal, "--key", "later", "--keep-for", "2h")).stdout).toMatch(/^Saved/);
  const [{ expiresAt }] = await client.list("GET /api/saved-signals", { query: { signal } });
  expect(Math.round((Date.parse(expiresAt) - Date.now()) / 3_600_000)).toBe(2);
});

test("JSON Lines are sent in order, with a result for each line and a total", async () => {
  const { line, keys } = await caughtSignal();
  const all = Array.from({ length: 2000 }, (_, n) => `é${n}`);
  const { status, stdout, stderr } = await emit(
    [...all, "é0"].map((key) => line(key, { id: key })).join("\n"),
    "--json",
  );
  expect(status).toBe(0);
  expect(stderr).toContain("Sent 2,001 signals: 2,000 saved, 1 duplicate.\n");
  expect(JSON.parse(stdout.trimEnd().split("\n").at(-1))).toMatchObject({ line: 2001, outcome: "duplicate" });
  expect(await keys()).toEqual(all);
});

test("a byte order mark, Windows line ends and blank lines change nothing", async () => {
  const { line, keys } = await caughtSignal();
  expect((await emit(`\uFEFF${line("a")}\r\n\r\n  ${line(42)} \r\n\r\n`)).status).toBe(0);
  expect(await keys()).toEqual(["a", "42"]);
});

test.each([
  ['{"signal": "Approved",}', "at column 23"],
  ['{"signal": "Approved", "data": 1}', 'does not take "data"'],
  ['{"signal": "Nobody knows"}', 'There is no signal "Nobody knows"'],
])("a bad line stops it, with all before sent and none after, and --from-line goes on: %s", async (bad, cause) => {
  const { line, keys } = await caughtSignal();
  const input = [line("a"), "", line("b"), bad, line("c")].join("\n");
  const { status, stderr } = await emit(input);
  expect(status).toBe(1);
  for (const words of ["Line 4: ", cause, "Sent 2 signals", "--from-line 4"]) expect(stderr).toContain(words);
  expect(await keys()).toEqual(["a", "b"]);
  await emit(input, "--from-line", "5");
  expect(await keys()).toEqual(["a", "b", "c"]);
});

test.each([
  ["a list", '[\n{"signal": "Approved"}\n]', "one whole object"],
  ["old Mac line ends", '{"signal": "Approved"}\r{"signal": "Approved"}', "carriage return"],
  ["UTF-16", Buffer.from('\uFEFF{"signal": "Approved"}\n', "utf16le"), "not UTF-8"],
  ["nothing", "\n", "no lines"],
  ["an endless line", Buffer.alloc(17 * 2 ** 20, "x"), "larger than 16 MiB"],
])("input that is %s is refused with the cause", async (_, input, cause) => {
  expect(await emit(input)).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
  expect(await client.list("GET /api/firings", { query: { signal: "Approved" } })).toEqual([]);
});

test("a file named in place of the signal, or fields beside JSON Lines, get advice", async () => {
  const file = join(folderForTest(), "signals.jsonl");
  writeFileSync(file, "{}");
  expect((await signalbox("emit", file)).stderr).toContain(`signalbox emit < ${file}`);
  expect((await emit('{"signal": "Approved"}', "--key", "a")).stderr).toContain("each with all its own fields");
});

test("a slow writer's line is sent at once, also across a restart, and Ctrl-C says where to go on", async () => {
  const { line, keys } = await caughtSignal();
  const command = start(["emit", "--json"], { input: null });
  command.process.stdin.write(`${line("a")}\n`);
  await expect.poll(() => command.stdout).toContain('"line":1');
  await server.kill();
  command.process.stdin.write(`${line("b")}\n`);
  await server.start();
  await expect.poll(() => command.stdout).toContain('"line":2');
  command.process.kill("SIGINT");
  expect(await command.ended).toMatchObject({ status: 130, stderr: expect.stringContaining("--from-line 3") });
  expect(await keys()).toEqual(["a", "b"]);
});
