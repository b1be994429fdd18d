import { milliseconds, sequence, serverForFile, unique, waitingFor } from "@signalbox/testing";
import { browserForFile } from "@signalbox/testing/browser";
import { expect, test } from "vitest";

const server = await serverForFile();
const open = browserForFile(server);
const { client } = server;

const rowOf = (page, text) => page.getByRole("row").filter({ hasText: text });
const press = (within, name) => within.getByRole("button", { name, exact: true }).click();

test("the nearest deadline comes first and a budget last, and each leaves once it is answered", async () => {
  const metadata = { team: unique("team") };
  const start = async (file, key) => client.start(await server.publish(file), { payload: { key }, metadata });
  const pausing = sequence({ pause: { type: "delay", duration: milliseconds(30) }, done: { type: "finish" } });
  const paused = await start({ ...pausing, settings: { budget: milliseconds(10) } });
  await start(waitingFor(unique("S")), "tomorrow");
  const urgent = await start(waitingFor(unique("S"), { timeout: { value: 30, unit: "minutes" } }), "urgent");
  const page = await open(`/inbox?q=${metadata.team}`);
  const listed = () => page.locator("tbody tr").allInnerTexts();
  await expect.poll(listed).toEqual(["urgent", "tomorrow", "More time"].map((text) => expect.stringContaining(text)));

  await press(rowOf(page, "urgent"), "Answer");
  await press(rowOf(page, "More time"), "Resume");
  await expect.poll(listed).toEqual([expect.stringContaining("tomorrow")]);
  for (const { runId } of [urgent, paused]) await server.output(runId);
});

test("an answer that comes too late is a plain outcome with its reason", async () => {
  const key = unique("order");
  const { runId } = await server.startRun(waitingFor(unique("S")), { key });
  const page = await open(`/inbox?q=${key}`);
  await press(page, "Answer with data");
  await page.getByLabel("Payload").waitFor();
  await client.cancel(runId);
  await page.getByText("Nothing that waits matches").waitFor();
  await press(page, "Send");
  await page.getByText(/^Not delivered\. .*(cancelled|ended)/).waitFor();
  expect(await page.getByRole("alert").count()).toBe(0);
});

test("on a phone, nothing sticks out, and a token that may only answer fills in the form", async () => {
  const [signal, key] = [unique("Decision"), unique("a-very-long-key-".repeat(6))];
  const params = [
    { name: "approved", type: "boolean" },
    { name: "comment", type: "string" },
  ];
  await client.request("PUT /api/signals/:name", { params: { name: signal }, body: { params } });
  const asking = { title: "A new laptop", message: "For <b>Ann</b>" };
  const { runId } = await server.startRun(waitingFor(signal, asking), { key });
  const { token } = await client.request("POST /api/tokens", { body: { name: "Mira", scopes: ["answer"] } });
  const page = await open("/inbox", { token, viewport: { width: 360, height: 700 }, hasTouch: true });
  const button = rowOf(page, key).getByRole("button", { name: "Answer with data" });
  const box = await button.boundingBox();
  expect(box.x + box.width).toBeLessThanOrEqual(360);
  expect(box.height).toBeGreaterThanOrEqual(40);
  expect(await page.getByRole("table").evaluate(({ parentElement }) => parentElement.scrollWidth)).toBe(360);

  await button.tap();
  for (const text of Object.values(asking)) await page.getByRole("dialog").getByText(text).waitFor();
  await page.getByLabel("approved").selectOption("Yes");
  await page.getByLabel("comment").fill("Go ahead");
  await page.getByRole("button", { name: "Send" }).tap();
  expect(await server.output(runId)).toEqual({ approved: true, comment: "Go ahead" });
  const journal = await client.list("GET /api/runs/:id/journal", { params: { id: runId } });
  expect(journal.find(({ kind }) => kind === "event").by).toEqual({ kind: "token", name: "Mira" });
});
