import { echoing, milliseconds, serverForFile, unique, waitingFor } from "@signalbox/testing";
import { browserForFile } from "@signalbox/testing/browser";
import { expect, test } from "vitest";

const server = await serverForFile();
const open = browserForFile(server);
const { client } = server;

test("a pipeline's outcomes and waits are charted, its canvas counts what is parked, and both are live", async () => {
  const signal = unique("S");
  const pipeline = await server.publish({ ...waitingFor(signal), name: "Checkout" });
  const start = (key) => client.start(pipeline, { payload: { key } });
  const [late, dropped] = await Promise.all(["late", "dropped", "a", "b", "c", "parked"].map(start));
  const page = await open("/overview");
  const card = page.getByRole("group", { name: "Checkout" });
  await card.getByText("6 live").waitFor();

  for (const key of ["a", "b", "c"]) await client.emit(signal, { key });
  const params = { id: late.runId, wait: late.waits[0].id };
  await client.request("POST /api/runs/:id/waits/:wait/deadline", { params, body: { deadline: "now" } });
  await client.cancel(dropped.runId);
  await card.getByRole("img", { name: "Completed: 4, Cancelled: 1" }).waitFor();
  await card.getByText("25%").waitFor();
  await card.getByText("on average").waitFor();
  await page.getByRole("radio", { name: "30 days" }).click();
  await card.getByRole("link", { name: "1 cancelled" }).click();
  await page.waitForURL(/endedFrom=/);
  await expect.poll(() => page.locator("tbody tr").allInnerTexts()).toEqual([expect.stringContaining("dropped")]);

  await page.goto(`/pipelines/${pipeline}`);
  const hold = page.locator('.react-flow__node[data-id="hold"]');
  await hold.getByText("1 parked").waitFor();
  await start("another");
  await hold.getByText("2 parked").waitFor();
});

test("the totals are of all pipelines, however many pages they take", async () => {
  const completed = async () => (await client.request("GET /api/run-count", { query: { status: "completed" } })).count;
  const quick = [echoing(), waitingFor(unique("S"), { timeout: milliseconds(1) })];
  const runs = await Promise.all(Array.from({ length: 104 }, (_, n) => server.startRun(quick[n % 2], { key: n })));
  await Promise.all(runs.map(({ runId }) => server.output(runId)));
  expect((await client.request("GET /api/overview")).next).not.toBeNull();
  const page = await open("/overview");
  await expect.poll(() => page.locator("dt:text-is('Completed') + dd").innerText()).toBe(`${await completed()}`);
});
