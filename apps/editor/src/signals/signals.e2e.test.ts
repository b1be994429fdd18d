import { graph, milliseconds, sequence, serverForFile, unique, waitingFor } from "@signalbox/testing";
import { browserForFile } from "@signalbox/testing/browser";
import { expect, test } from "vitest";

const server = await serverForFile();
const open = browserForFile(server);
const { client } = server;

const press = (within, name) => within.getByRole("button", { name, exact: true }).click();
const missable = (signal, config) => waitingFor(signal, { type: "wait-for-signal", ...config });

test("an emit from the form that reaches nobody explains itself, and is sent again with the right key", async () => {
  const signal = unique("Paid");
  const params = [{ name: "amount", type: "number" }];
  await client.request("PUT /api/signals/:name", { params: { name: signal }, body: { params } });
  const { runId } = await server.startRun(missable(signal), { key: "4711" });
  const page = await open("/signals");
  const dialog = page.getByRole("dialog");
  await press(page, "Emit a signal");
  await dialog.getByLabel("Signal", { exact: true }).selectOption(signal);
  await dialog.getByLabel("Signal ID").fill("#4711");
  await dialog.getByLabel("amount").fill("12.5");
  await press(dialog, "Emit");
  await dialog.getByText('A run waits on the key "4711", but you sent "#4711".').waitFor();
  await press(dialog, "Send with the key 4711");
  expect(await server.output(runId)).toEqual({ amount: 12.5 });

  await press(dialog, "Close");
  await page.getByRole("row").filter({ hasText: "Reached 1 run" }).waitFor();
  await page.getByLabel("Filter by outcome").selectOption("No listener");
  await expect.poll(() => page.locator("tbody tr").allInnerTexts()).toEqual([expect.stringContaining("#4711")]);
});

test("what is typed as a payload outlasts the choice of a signal, and a switch between the form and JSON", async () => {
  const name = unique("Priced");
  await client.request("PUT /api/signals/:name", {
    params: { name },
    body: { params: [{ name: "amount", type: "number" }] },
  });
  const page = await open("/signals");
  const dialog = page.getByRole("dialog");
  await press(page, "Emit a signal");
  await dialog.getByLabel("Payload").fill('{ "amount": 7 }');
  await dialog.getByLabel("Signal", { exact: true }).selectOption(name);
  await dialog.getByRole("tab", { name: "Form" }).click();
  expect(await dialog.getByLabel("amount").inputValue()).toBe("7");

  await dialog.getByLabel("amount").fill("7,50");
  await dialog.getByRole("tab", { name: "JSON" }).click();
  await dialog.getByLabel("Payload").waitFor();
  await dialog.getByRole("tab", { name: "Form" }).click();
  expect(await dialog.getByLabel("amount").inputValue()).toBe("7,50");
});

test("a late and an early signal say so, and Send again keeps the payload", async () => {
  const [late, early] = [unique("Late"), unique("Early")];
  await server.output((await server.startRun(missable(late, { timeout: milliseconds(1) }), { key: "l" })).runId);
  await client.emit(late, { key: "l" });
  const pipeline = await server.publish(missable(early));
  await client.emit(early, { key: "e", payload: { n: 1 } });
  const { runId } = await client.start(pipeline, { payload: { key: "e" } });

  const page = await open("/signals");
  await page.getByRole("link", { name: late }).click();
  await page.getByText(/The wait "hold" timed out .* earlier/).waitFor();
  await press(page, "Close");
  await page.getByRole("link", { name: early }).click();
  await page.getByText(/opened .* later; a Long Wait would have caught it/).waitFor();
  await press(page, "Send again");
  await press(page.getByRole("dialog"), "Emit");
  expect(await server.output(runId)).toEqual({ n: 1 });
  await page.getByRole("dialog").getByText("Delivered").waitFor();
});

test("Send again with a corrected key moves the saved signal, and keeps its metadata", async () => {
  const [signal, metadata] = [unique("S"), { tenant: "north" }];
  const { runId } = await server.startRun(waitingFor(signal), { key: "right" });
  await client.emit(signal, { key: "wrong", metadata });
  const page = await open(`/signals?signal=${signal}`, { hasTouch: true });
  await page.getByRole("link", { name: signal }).tap();
  await press(page, "Send again");
  await page.getByLabel("Signal ID").fill("right");
  await page.getByRole("switch", { name: "Move the saved signal", checked: true }).waitFor();
  await press(page.getByRole("dialog"), "Emit");
  await server.output(runId);
  await page.getByRole("figure", { name: "Metadata" }).getByText("north").waitFor();
  expect(await client.list("GET /api/saved-signals", { query: { signal } })).toEqual([]);
});

test("a saved signal is inspected and deleted, so that no wait gets it", async () => {
  const signal = unique("S");
  const pipeline = await server.publish(waitingFor(signal));
  await client.emit(signal, { key: "k", payload: { note: "<b>early</b>" } });
  const page = await open(`/signals?tab=saved&signal=${signal}`);
  await press(page, signal);
  await page.getByRole("figure", { name: "Payload" }).getByText("<b>early</b>").waitFor();
  await press(page, "Close");
  await press(page, `Delete the saved ${signal}`);
  await press(page.getByRole("dialog"), "Delete");
  await page.getByText("No saved signal matches").waitFor();
  expect((await client.start(pipeline, { payload: { key: "k" } })).status).toBe("waiting");
});

test("the map counts live, marks loose ends, and narrows to the pipelines of one signal", async () => {
  const [wired, unheard, unsent] = [unique("Wired"), unique("Unheard"), unique("Unsent")];
  const telling = (signal) => ({ type: "emit-signal", signal, key: "k" });
  const sender = await server.publish({ ...sequence({ a: telling(wired), b: telling(unheard) }), name: "Sender" });
  const waiter = await server.publish({ ...waitingFor(wired), name: "Waiter" });
  await server.publish(waitingFor(unsent));
  const page = await open("/signals?tab=map");
  const map = page.getByRole("region", { name: "Signal map" });
  const box = (name) => map.getByRole("link", { name });
  await box(unheard).getByText("Nobody listens").waitFor();
  await box(unsent).getByText("No pipeline emits it").waitFor();
  expect(await box(wired).innerText()).not.toMatch(/Nobody|No pipeline/);

  await page.getByLabel("Filter by signal").selectOption(wired);
  await box(unsent).waitFor({ state: "detached" });
  await client.start(waiter, { payload: { key: "k" } });
  await map.getByText("1 parked").waitFor();
  await client.start(sender);
  await box(wired).getByText("1 firing").waitFor();
  await map.getByText("1 parked").waitFor({ state: "detached" });
});

test("a failure fires RunFailed, which leads to the alert that it started", async () => {
  await server.publish({ ...graph({ failed: { type: "receive-signal", signal: "RunFailed" } }), name: "Page on-call" });
  await server.startRun(sequence({ stop: { type: "fail", message: "Out of stock" } }));
  const page = await open("/signals");
  await page.getByRole("link", { name: "RunFailed" }).click();
  await page.getByRole("figure", { name: "Payload" }).getByText("Out of stock").waitFor();
  await page.getByRole("link", { name: "Page on-call" }).click();
  await page.getByText("the server, with RunFailed").waitFor();
});
