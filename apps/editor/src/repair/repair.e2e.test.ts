import { ONE_DAY, sequence, serverForFile, unique } from "@signalbox/testing";
import { browserForFile } from "@signalbox/testing/browser";
import { expect, test } from "vitest";

const server = await serverForFile();
const open = browserForFile(server);
const { client } = server;

const press = (within, name) => within.getByRole("button", { name, exact: true }).click();
const choose = async (page, menu, name) => {
  await press(page, menu);
  await page.getByRole("menuitem", { name }).click();
};
const statusBecomes = (page, status) => page.getByRole("status").filter({ hasText: status }).waitFor();
const wait = (signal, more) => ({ type: "long-wait", signal, timeout: ONE_DAY, continueOnTimeout: true, ...more });
const finish = (output) => ({ type: "finish", output });
const start = async (id, payload) =>
  (await client.request("POST /api/pipelines/:id/runs", { params: { id }, body: { payload } })).runId;

test("the Runs page previews a move, asks what refused runs need, and a run then shows both its versions", async () => {
  const [paid, shipped] = [unique("Paid"), unique("Shipped")];
  const pipeline = await server.publish(
    sequence({ payment: wait(paid, { key: "{{ start.payload }}" }), hold: wait(shipped), done: finish("old") }),
  );
  const runs = [await start(pipeline, "a"), await start(pipeline, "b"), await start(pipeline, "c")];
  await client.emit(paid, { key: "a" });
  const price = { type: "code", code: "return 5" };
  await server.publish(
    sequence({
      payment: wait(paid, { key: "#{{ start.payload }}" }),
      price,
      shipping: wait(shipped),
      done: finish("{{ price.result }}"),
    }),
    pipeline,
  );

  const page = await open(`/runs?pipeline=${pipeline}`);
  await choose(page, "Bulk actions", "Move to another version");
  await page.getByText("“payment” waits on another key in 2 runs.").waitFor();
  await page.getByRole("region", { name: "Runs on version 1" }).getByText("1 stays").waitFor();
  await page.getByLabel("Runs at “hold” go to").selectOption("shipping");
  await page.getByLabel("Outputs of “price”").fill('{"result": 9}');
  await press(page, "Use these");
  await press(page, "Move 3 runs");
  await page.getByText("Moved 3 runs to version 2.").waitFor();

  await page.goto(`/runs/${runs[0]}`);
  const drawing = page.getByRole("region", { name: "The path that the run took" });
  await drawing.getByText("shipping").waitFor();
  await page.getByRole("option", { name: /^payment/ }).click();
  await page.getByText("Version 1, which the run was on then").waitFor();
  await drawing.getByText("hold").waitFor();
  await client.emit(shipped);
  expect(await server.output(runs[0])).toBe(9);
});

test("publishing offers to move the runs", async () => {
  const hold = wait(unique("S"));
  const { runId, pipeline } = await server.startRun(sequence({ hold, done: finish("wrong") }));
  await client.saveDraft(pipeline, sequence({ hold, done: finish("right") }));
  const page = await open(`/pipelines/${pipeline}`);
  await page.getByRole("button", { name: /^Publish/ }).click();
  await page.getByLabel("Then move live and failed runs to this version").click();
  await press(page.getByRole("dialog"), "Publish");
  await press(page, "Move 1 run");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  expect((await client.run(runId)).version).toBe(2);
});

test("a failed run gets a variable, skips one node, and is retried on the fixed version", async () => {
  const broken = { type: "set", values: { parsed: "{{ JSON.parse('?') }}" } };
  const version = (second) =>
    sequence({ keep: { type: "set", values: { limit: 1 } }, first: broken, second, done: finish("{{ vars }}") });
  const { runId, pipeline } = await server.startRun(version(broken));
  await server.publish(version({ type: "set", values: { fixed: true } }), pipeline);
  const page = await open(`/runs/${runId}`);
  const dialog = page.getByRole("dialog");

  await choose(page, "Repair", "Change variables");
  await dialog.getByLabel("Variables").fill("[1]");
  await press(dialog, "Change");
  await dialog.getByText("Write an object").waitFor();
  await dialog.getByLabel("Variables").fill('{"limit": 2}');
  await press(dialog, "Change");
  await choose(page, "Repair", "Skip the failed node");
  await dialog.getByLabel("Variables").fill('{"parsed": "by hand"}');
  await press(dialog, "Skip and go on");
  await page.getByRole("option", { name: /^second/ }).waitFor();
  await press(page, "Retry");
  await dialog.getByLabel("Move it from version 1 to version 2 first").click();
  await press(dialog, "Retry");
  await statusBecomes(page, "Completed");
  expect(await server.output(runId)).toEqual({ limit: 2, parsed: "by hand", fixed: true });
});
