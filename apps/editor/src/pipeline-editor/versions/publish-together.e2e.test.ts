import { ONE_DAY, sequence, serverForFile, unique } from "@signalbox/testing";
import { seriousFaults } from "@signalbox/testing/axe";
import { browserForFile } from "@signalbox/testing/browser";
import { expect, test } from "vitest";

const server = await serverForFile();
const { client } = server;
const open = browserForFile(server);
const button = (within, name) => within.getByRole("button", { name, exact: true });
const text = (name) => [{ name, type: "string" }];

test("the publish dialog says which caller would break, and publishes its draft in the same step", async () => {
  const taking = (field) => sequence({ start: { type: "manual", params: text(field) } });
  const callee = await server.publish(taking("email"));
  const calling = (field) => ({
    ...sequence({ call: { type: "call-pipeline", pipeline: callee, payload: { [field]: "a" } } }),
    name: "Sign-up",
  });
  const caller = await server.publish(calling("email"));
  await client.saveDraft(callee, taking("address"));
  await client.saveDraft(caller, calling("address"));
  const page = await open(`/pipelines/${callee}`);
  await button(page, "Publish").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByText("This would break 1 pipeline.").waitFor();
  await button(dialog, "Publish anyway").waitFor();
  expect(await seriousFaults(page)).toEqual([]);
  await dialog.getByRole("checkbox", { name: "Sign-up" }).check();
  await button(dialog, "Publish together").click();
  await page.getByText("Version 2 is published, with 1 other pipeline.").waitFor();
  expect((await client.start(caller, { wait: 10_000 })).status).toBe("completed");
});

test("a change to a signal that only a live run's version reads is saved only after a question", async () => {
  const name = unique("S");
  await client.request("PUT /api/signals/:name", { params: { name }, body: { params: text("amount") } });
  const hold = { type: "long-wait", signal: name, timeout: ONE_DAY, continueOnTimeout: true };
  const id = await server.publish(sequence({ hold, done: { type: "finish", output: "{{ hold.payload.amount }}" } }));
  await client.start(id);
  await server.publish(sequence({}), id);
  const page = await open("/signals?tab=declarations");
  await button(page, name).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("textbox", { name: /1.* name/i }).fill("sum");
  await dialog.getByText("In version 1, with 1 live run.").waitFor();
  await button(dialog, "Save").click();
  const paramsNow = async () => (await client.request("GET /api/signals/:name", { params: { name } })).params;
  await button(page, "Save anyway").waitFor();
  expect(await paramsNow()).toEqual(text("amount"));
  await button(page, "Save anyway").click();
  await expect.poll(paramsNow).toEqual(text("sum"));
});

test("an environment value that is set under Settings is offered by the data picker", async () => {
  const page = await open("/settings?tab=environment");
  await button(page, "New value").click();
  await page.getByLabel("Name", { exact: true }).fill("CRM_URL");
  await page.getByLabel("Value", { exact: true }).fill("https://crm.example");
  await button(page, "Save").click();
  await page.getByRole("cell", { name: "https://crm.example" }).waitFor();
  const id = await server.publish(sequence({ done: { type: "finish", output: 1 } }));
  await page.goto(`${server.url}/pipelines/${id}?node=done`);
  await page.getByText("CRM_URL", { exact: true }).waitFor();
});
