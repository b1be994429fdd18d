import { graph, ONE_DAY, sequence, serverForFile, unique, waitingFor } from "@signalbox/testing";
import { browserForFile } from "@signalbox/testing/browser";
import { ALLOW_MOCKS, mockHttp } from "@signalbox/testing/mocks";
import { expect, test } from "vitest";

const server = await serverForFile(ALLOW_MOCKS);
const open = browserForFile(server);
const { client } = server;

const TOUCH = { hasTouch: true };
const button = (within, name) => within.getByRole("button", { name, exact: true });
const labelled = (file, label) => ({ ...file, nodes: file.nodes.with(1, { ...file.nodes[1], label }) });

test("Retry says which call is sent again, and starts a cancelled child anew only if told to", async () => {
  const api = await mockHttp((_, count) => ({ status: count === 1 ? 500 : 200 }));
  const steps = {
    pay: { type: "http-request", method: "POST", url: api.url },
    rest: { type: "delay", duration: ONE_DAY },
  };
  const child = await server.publish({ ...labelled(sequence(steps), "Charge the card"), name: "Billing" });
  const { runId } = await server.startRun(sequence({ bill: { type: "call-pipeline", pipeline: child } }));
  const children = () => client.list("GET /api/runs", { query: { parent: runId } });
  await client.run(runId, { wait: 20_000 });
  const page = await open(`/runs/${runId}`, TOUCH);
  const dialog = page.getByRole("dialog");
  await button(page, "Retry").tap();
  await expect
    .poll(() => dialog.getByRole("listitem").allInnerTexts())
    .toEqual([
      expect.stringContaining("Charge the card in Billing is sent again under the same idempotency key."),
      "Resumes 1 child run at the node that failed.",
    ]);
  await button(dialog, "Retry").tap();
  await expect.poll(children).toMatchObject([{ status: "waiting" }]);

  await client.cancel((await children())[0].runId);
  await button(page, "Retry").tap();
  await dialog.getByText("1 child run cannot go on").waitFor();
  expect(await button(dialog, "Retry").isDisabled()).toBe(true);
  await dialog.getByRole("checkbox").tap();
  await button(dialog, "Retry").tap();
  await expect.poll(children).toMatchObject([{ status: "waiting" }, { status: "cancelled" }]);
  const [first, again, anew] = api.requests.map(({ headers }) => headers["idempotency-key"]);
  expect([again === first, anew === first]).toEqual([true, false]);
});

test("Extend promises no deadline past the run's own timeout", async () => {
  const file = { ...waitingFor(unique("S")), settings: { timeout: { value: 30, unit: "hours" } } };
  const { runId } = await server.startRun(file, { key: "k" });
  const page = await open(`/runs/${runId}`, TOUCH);
  await button(page, "Extend").tap();
  await page.getByText("That is after the run's own timeout.").waitFor();
  await page.getByLabel("Unit").selectOption("hours");
  await page.getByText("The new deadline is").waitFor();
});

test("a Delay goes by its label, and once skipped is said to be skipped", async () => {
  const file = labelled(sequence({ pause: { type: "delay", duration: ONE_DAY } }), "Cooling off");
  const { pipeline } = await server.startRun(file);
  const page = await open(`/runs?pipeline=${pipeline}`, TOUCH);
  await page.getByRole("cell", { name: /^Delayed at Cooling off/ }).tap();
  await button(page, "Skip").tap();
  await button(page.getByRole("dialog", { name: "Skip the rest of “Cooling off”?" }), "Skip").tap();
  await page.getByRole("option", { name: /Skipped · admin/ }).waitFor();
  expect(await page.getByText(/timed out/i).count()).toBe(0);
});

test("a run between two tries of a call says so, in the list and on its page", async () => {
  const api = await mockHttp(() => ({ status: 503 }));
  const retry = { attempts: 2, backoff: { value: 20, unit: "minutes" } };
  const { pipeline } = await server.startRun(sequence({ pay: { type: "http-request", url: api.url, retry } }));
  const page = await open(`/runs?pipeline=${pipeline}`, TOUCH);
  await page.getByRole("cell", { name: /^A call failed · next try in \d\d min/ }).tap();
  await page.getByText(/A call failed\. The next try is in \d\d min.*503/).waitFor();
});

test("a failed run's children can be cancelled, and a child that was given up is retried only if told to", async () => {
  const api = await mockHttp((_, count) => ({ status: count === 1 ? 400 : 200 }));
  const bill = {
    type: "call-pipeline",
    pipeline: await server.publish(sequence({ rest: { type: "delay", duration: ONE_DAY } })),
  };
  const pay = { type: "http-request", method: "POST", url: api.url };
  const order = await server.publish(graph({ start: { type: "manual" }, bill, pay }, "start -> bill", "start -> pay"));
  const { runId } = await server.startRun(sequence({ order: { type: "call-pipeline", pipeline: order } }));
  const childOf = async (parent) => (await client.list("GET /api/runs", { query: { parent } }))[0];
  await client.run(runId, { wait: 20_000 });
  const failed = (await childOf(runId)).runId;
  const page = await open(`/runs/${failed}`);
  const dialog = page.getByRole("dialog").or(page.getByRole("alertdialog"));
  await button(page, "Cancel children").click();
  await button(dialog, "Cancel children").click();
  await expect.poll(async () => (await childOf(failed)).status).toBe("cancelled");
  await expect.poll(() => button(page, "Cancel children").count()).toBe(0);

  await client.request("POST /api/runs/:id/skip", { params: { id: runId }, body: {} });
  const inBulk = await client.request("POST /api/bulk/retry", { body: { pipeline: order, restart: true } });
  expect(inBulk.refused).toMatchObject([{ runId: failed, code: "given-up" }]);
  await button(page, "Retry").click();
  await dialog.getByText("no longer waits for it").waitFor();
  expect(await button(dialog, "Retry").isDisabled()).toBe(true);
  await dialog.getByLabel("Retry all the same").check();
  await button(dialog, "Retry").click();
  await expect.poll(async () => (await childOf(failed)).status).toBe("waiting");
});
