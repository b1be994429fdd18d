import { echoing, sequence, serverForFile, unique, waitingFor } from "@signalbox/testing";
import { browserForFile } from "@signalbox/testing/browser";
import { expect, test } from "vitest";

const server = await serverForFile();
const open = browserForFile(server);
const { client } = server;

const rows = (page) => page.getByRole("table", { name: "Runs" }).locator("tbody tr[aria-rowindex]");
const count = async (query) => (await client.request("GET /api/run-count", { query })).count;

async function askTo(page, action) {
  await page.getByRole("button", { name: "Bulk actions" }).click();
  await page.getByRole("menuitem", { name: `${action} all that match` }).click();
}

test("one search says where an order is and why it did not continue, and one click sends it on", async () => {
  const signal = unique("Paid");
  const pipeline = await server.publish({ ...waitingFor(signal), name: "Checkout" });
  for (const key of ["4710", "4711", "47110"]) await client.start(pipeline, { payload: { key } });
  const page = await open("/runs");
  await page.getByRole("searchbox").fill("4711");
  await expect.poll(() => rows(page).allInnerTexts()).toEqual([expect.stringContaining(`Waits for ${signal}`)]);

  await client.emit(signal, { key: "#4711", payload: { amount: 12 } });
  await page.getByText(`${signal} missed Checkout`).waitFor();
  await page.getByText('The run waits on the key "4711", but "#4711" was sent.').waitFor();
  await page.getByRole("button", { name: "Send with the key 4711" }).click();
  await rows(page).filter({ hasText: "Completed" }).waitFor();
  await page.getByText(`${signal} missed Checkout`).waitFor({ state: "detached" });
  const [run] = await client.list("GET /api/runs", { query: { key: "4711" } });
  expect(await server.output(run.runId)).toEqual({ amount: 12 });
});

test("a search that finds no run leads to a key that is nearly it, and to the signal that had it", async () => {
  const signal = unique("Paid");
  await server.startRun(waitingFor(signal), { key: "1E3" });
  await client.emit(signal, { key: "1e3" });
  const page = await open("/runs?q=1e3");
  await page.getByRole("link", { name: "Did you mean 1E3?" }).click();
  await rows(page).filter({ hasText: "1E3" }).waitFor();
  await page.goBack();
  await page.getByRole("link", { name: `${signal} was sent with this key` }).click();
  await page.getByRole("dialog").getByText("No wait was open for it, so it was saved").waitFor();
});

test("filters stand in the URL, and the list follows the server without a reload", async () => {
  const [pipeline, tenant] = [await server.publish(waitingFor(unique("S"))), unique("tenant")];
  const start = (key) => client.start(pipeline, { payload: { key }, metadata: { tenant } });
  const first = await start("first");
  const page = await open("/runs");
  await page.getByLabel("Pipeline").selectOption(pipeline);
  await page.getByLabel("Status").selectOption("Waiting");
  await page.getByLabel("Started").selectOption("Last hour");
  await page.getByRole("searchbox").fill(tenant);
  const inUrl = () => Object.fromEntries(new URL(page.url()).searchParams);
  await expect.poll(inUrl).toEqual({ pipeline, status: "waiting", within: "hour", q: tenant });

  await page.reload();
  await rows(page).filter({ hasText: "first" }).waitFor();
  await start("second");
  await client.cancel(first.runId);
  await expect.poll(() => rows(page).allInnerTexts()).toEqual([expect.stringContaining("second")]);

  await page.getByLabel("Started").selectOption("Between…");
  await page.getByLabel("Started before").fill("2001-01-01T00:00");
  await page.getByText("No run matches").waitFor();
  await page.getByRole("link", { name: "Clear filters" }).click();
  await expect.poll(inUrl).toEqual({});
});

test("a long list draws only what is in view, and a bulk cancel takes all of it and nothing else", async () => {
  const pipeline = await server.publish(waitingFor(unique("S")));
  const spared = await server.startRun(waitingFor(unique("S")), { key: "spared" });
  await client.start(pipeline, { payload: { key: "oldest" } });
  for (let round = 0; round < 10; round++) {
    await Promise.all(Array.from({ length: 52 }, (_, key) => client.start(pipeline, { payload: { key } })));
  }
  const page = await open(`/runs?pipeline=${pipeline}`);
  await page.getByText("521 runs").waitFor();
  await expect
    .poll(async () => {
      await page.getByRole("table").evaluate(({ parentElement }) => parentElement.scrollTo(0, 1e9));
      return rows(page).last().innerText();
    })
    .toContain("oldest");
  expect(await rows(page).count()).toBeLessThan(50);

  await askTo(page, "Cancel");
  await page.getByRole("dialog", { name: "Cancel 521 live runs?" }).getByText("Cancel runs").click();
  await page.getByText("Cancelled 521 runs.").waitFor();
  expect(await count({ pipeline, status: "cancelled" })).toBe(521);
  expect((await client.run(spared.runId)).status).toBe("waiting");
});

test("a bulk retry says how many it takes, and when there is none", async () => {
  const pipeline = await server.publish(sequence({ stop: { type: "fail", message: "Out of stock" } }));
  const [{ runId }] = await Promise.all([client.start(pipeline), client.start(pipeline)]);
  const page = await open(`/runs?pipeline=${pipeline}`);
  await rows(page).filter({ hasText: "Out of stock" }).nth(1).waitFor();
  await askTo(page, "Cancel");
  await page.getByRole("dialog", { name: "No live run matches" }).getByText("Go back").click();
  await askTo(page, "Retry");
  await page.getByText("in Test pipeline (2 times) runs again.").waitFor();
  await page.getByRole("dialog", { name: "Retry 2 failed runs?" }).getByText("Retry runs").click();
  await page.getByText("Retried 2 runs.").waitFor();
  const journal = await client.list("GET /api/runs/:id/journal", { params: { id: runId } });
  expect(journal.filter(({ kind }) => kind === "retried")).toHaveLength(1);
});

test("a bulk cancel without a filter warns, and then takes every live run", async () => {
  await server.startRun(waitingFor(unique("S")), { key: "k" });
  const ended = await server.startRun(echoing());
  const page = await open("/runs");
  await askTo(page, "Cancel");
  await page.getByText("No filter is set").waitFor();
  await page.getByRole("button", { name: "Cancel runs" }).click();
  await expect.poll(() => count({ action: "cancel" })).toBe(0);
  expect((await client.run(ended.runId)).status).toBe("completed");
});
