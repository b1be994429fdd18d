import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { echoing, folderForTest, ONE_DAY, sequence, serverForFile, unique, waitingFor } from "@signalbox/testing";
import { commandLine } from "@signalbox/testing/command";
import { expect, test } from "vitest";

const server = await serverForFile();
const { client } = server;
const { signalbox, start } = commandLine(server);
const echo = await server.publish(echoing());

const parked = (key = "A-1") => server.startRun(waitingFor("Paid"), { key });
const ending = (status, words) => ({ status, stderr: expect.stringContaining(words) });

test("run prints only the id on standard output, and one idempotency key gives one run", async () => {
  const run = () => signalbox("run", "order-approval", "--payload", '{"orderId": "7"}', "--idempotency-key", "café 7");
  const [first, second] = [await run(), await run()];
  expect(first).toMatchObject(ending(0, "waiting for Approved (7)"));
  expect(second.stdout).toBe(first.stdout);
  expect((await client.run(first.stdout.trim())).status).toBe("waiting");
});

test("a payload is JSON, a file or standard input, and one that is none of these starts nothing", async () => {
  const [id, file] = [await server.publish(echoing()), join(folderForTest(), "pay load.json")];
  writeFileSync(file, '\uFEFF{\r\n"by": "Zoë"}\r\n');
  const run = (payload, input) => start(["run", id, "--wait", "--payload", payload], { input }).ended;
  expect(await run("{by: 1}")).toMatchObject(ending(1, "--payload is not valid JSON: at line 1, column 2"));
  expect(await run("@missing.json")).toMatchObject(ending(1, "missing.json"));
  expect(await client.list("GET /api/runs", { query: { pipeline: id } })).toEqual([]);
  expect(JSON.parse((await run(`@${file}`)).stdout)).toEqual({ by: "Zoë" });
  expect(JSON.parse((await run("-", "[1]")).stdout)).toEqual([1]);
});

test("run --wait outlasts a restart of the server, and prints the output", async () => {
  const signal = unique("S");
  const command = start(["run", await server.publish(waitingFor(signal)), "--payload", '{"key": 1}', "--wait"]);
  await expect.poll(() => command.stderr).toContain("waiting");
  await server.restart();
  await client.emit(signal, { key: 1, payload: { by: "Ada" } });
  const { status, stdout } = await command.ended;
  expect([status, JSON.parse(stdout)]).toEqual([0, { by: "Ada" }]);
});

test("run's status tells a failed run from one that goes on, and from one that never began", async () => {
  const failing = await server.publish(sequence({ stop: { type: "fail", message: "No stock" } }));
  const failed = await signalbox("run", failing, "--wait", "--json");
  expect([failed.status, JSON.parse(failed.stdout).error.message]).toEqual([2, "No stock"]);
  const slow = await signalbox("run", "order-approval", "--payload", '{"orderId": "8"}', "--timeout", "1");
  expect(slow).toMatchObject({ ...ending(6, "goes on"), stdout: "" });
  expect(await signalbox("run", "no-such")).toMatchObject(ending(1, 'no published pipeline "no-such"'));
});

test("answer finds the one signal that the run waits for, and a wrong or second answer has status 2", async () => {
  const { runId } = await parked();
  const wrong = await signalbox("answer", runId, "Payd", "--json");
  expect([wrong.status, JSON.parse(wrong.stdout).delivered]).toEqual([2, false]);
  expect((await signalbox("answer", runId, "--payload", '{"n": 1}')).status).toBe(0);
  expect(await server.output(runId)).toEqual({ n: 1 });
  expect(await signalbox("answer", runId)).toMatchObject(ending(2, "completed"));
});

test("answer does not guess between several waits", async () => {
  const hold = { type: "wait-for-multiple", signal: "Paid", keys: ["a", "b"], timeout: ONE_DAY };
  const { runId, waits } = await server.startRun(sequence({ hold }));
  expect(await signalbox("answer", runId)).toMatchObject(ending(1, `--wait-id ${waits[1].id}`));
  expect((await signalbox("answer", runId, "--key", "b")).status).toBe(0);
  expect((await client.run(runId)).waits).toMatchObject([{ key: "a" }]);
});

test("runs filters and limits, and users' text cannot steer the terminal", async () => {
  const pipeline = await server.publish(waitingFor("Paid"));
  const started = [];
  for (const key of ["a", "b", "\u001b[2J\nc"]) started.push(await client.start(pipeline, { payload: { key } }));
  const table = await signalbox("runs", "--pipeline", pipeline, "--limit", "2");
  expect(table.stdout.trimEnd().split("\n")).toEqual([
    expect.stringMatching(/^RUN +PIPELINE +KEY +STARTED +STATUS$/),
    expect.stringContaining("waiting for Paid (\\u001b[2J\\u000ac)"),
    expect.stringContaining(started[1].runId),
  ]);
  expect(table.stderr).toContain("--limit");
  const found = await signalbox("runs", "--pipeline", pipeline, "--key", "a", "--status", "waiting", "--json");
  expect(JSON.parse(found.stdout)).toMatchObject([{ runId: started[0].runId }]);
  expect(await signalbox("runs", "--status", "wating")).toMatchObject(ending(1, '"waiting"'));
});

test("logs prints a line for each entry, and values only when asked", async () => {
  const { runId } = await client.start(echo, { payload: { card: 4242 } });
  expect((await signalbox("logs", runId)).stdout).toMatch(
    /^\S+ +started .*\n\S+ +step +start\n\S+ +step +done\n\S+ +ended/,
  );
  expect((await signalbox("logs", runId, "--values")).stdout).toContain('output: {"payload":{"card":4242}}');
});

test("logs --follow prints each entry once, across a restart, and ends with the run", async () => {
  const { runId } = await parked();
  const command = start(["logs", runId, "--follow", "--json"]);
  await expect.poll(() => command.stdout).toContain('"kind":"wait"');
  await server.restart();
  await client.answer(runId, { signal: "Paid" });
  const { status, stdout } = await command.ended;
  expect(status).toBe(0);
  const journal = await client.list("GET /api/runs/:id/journal", { params: { id: runId } });
  expect(stdout.trimEnd().split("\n").map(JSON.parse)).toEqual(journal);
});

test("cancel does nothing if one id is wrong, and whoever follows the run gets status 2", async () => {
  const [one, other] = [(await parked()).runId, (await parked()).runId];
  const follower = start(["logs", one, "-f"]);
  await expect.poll(() => follower.stdout).toContain("hold  for Paid (A-1)  until");
  expect(await signalbox("cancel", one, "no-such")).toMatchObject(ending(1, 'no run "no-such"'));
  expect(await signalbox("cancel", one, "")).toMatchObject(ending(1, "The id is empty"));
  expect((await client.run(one)).status).toBe("waiting");
  const cancelled = await signalbox("cancel", one, other, "--json");
  expect(JSON.parse(cancelled.stdout)).toMatchObject([{ status: "cancelled" }, { status: "cancelled" }]);
  expect((await follower.ended).status).toBe(2);
  expect((await signalbox("cancel", (await client.start(echo)).runId)).status).toBe(2);
});

test("retry says what it would do, and then takes a parent and its child in either order", async () => {
  const pipeline = await server.publish(sequence({ stop: { type: "fail", message: "No" } }));
  const { runId } = await server.startRun(sequence({ call: { type: "call-pipeline", pipeline } }));
  const [child] = await client.list("GET /api/runs", { query: { parent: runId } });
  const retriesOf = async (id) =>
    (await client.list("GET /api/runs/:id/journal", { params: { id } })).filter(({ kind }) => kind === "retried");
  const { stdout } = await signalbox("retry", runId, "--dry-run");
  expect(stdout).toBe(`Run ${runId}:\n  stop in ${pipeline} runs again\n  1 child run resumed\n`);
  expect(await signalbox("retry", runId, "missing")).toMatchObject(ending(1, "missing"));
  expect(await retriesOf(runId)).toEqual([]);
  expect((await signalbox("retry", runId, child.runId)).status).toBe(0);
  expect(await retriesOf(runId)).toHaveLength(1);
});

test("a dry run with --restart says that a mended call gets a new child", async () => {
  const other = await server.publish(sequence({ done: { type: "finish" } }));
  const acts = { type: "call-pipeline", pipeline: other, wait: false };
  const pipeline = await server.publish(sequence({ acts, stop: { type: "fail", message: "No" } }));
  const call = { type: "call-pipeline", pipeline, payload: { to: "{{ vars.to }}" } };
  const { runId } = await server.startRun(sequence({ keep: { type: "set", values: { to: "typo" } }, call }));
  await client.request("PATCH /api/runs/:id/vars", { params: { id: runId }, body: { to: "right" } });
  expect((await signalbox("retry", runId, "--dry-run")).stdout).toContain("1 child run resumed");
  const { stdout } = await signalbox("retry", runId, "--dry-run", "--restart");
  expect(stdout).toBe(`Run ${runId}:\n  1 child run started anew\n`);
});
