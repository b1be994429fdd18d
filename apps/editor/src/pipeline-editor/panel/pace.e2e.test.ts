import { graph, ONE_DAY, sequence, serverForFile, unique, waitingFor } from "@signalbox/testing";
import { browserForFile } from "@signalbox/testing/browser";
import { editorOpener } from "@signalbox/testing/canvas";
import { expect, test } from "vitest";

const server = await serverForFile();
const open = browserForFile(server);
const openEditor = editorOpener(server, open);

test("a batch is set in the side panel, shows on the card, and goes when it is emptied", async () => {
  const editor = await openEditor(graph({ got: { type: "receive-signal", signal: unique("S") } }), {
    search: "?node=got",
  });
  const batch = () => expect.poll(async () => (await editor.draft()).nodes[0].config.batch);
  const field = (label) => editor.panel.getByLabel(label, { exact: true });
  await field("Quiet for").fill("5");
  await field("Most signals").fill("50");
  await batch().toEqual({ quiet: { value: 5, unit: "minutes" }, max: 50 });
  await editor.page.getByText("until quiet for 5 minutes").first().waitFor();
  await field("Quiet for").fill("");
  await field("Most signals").fill("");
  await batch().toBeUndefined();
});

test("a concurrency key is saved, and one that reads too much says so at its field", async () => {
  const file = { ...waitingFor(unique("S")), settings: { concurrency: { limit: 1 } } };
  const editor = await openEditor(file, { search: "" });
  await editor.button("Show the pipeline's settings").click();
  await editor.panel.locator(".cm-content").fill("{{ hold.payload }}");
  await editor.panel.getByText("is not known before a run begins").waitFor();
  await expect
    .poll(async () => (await editor.draft()).settings.concurrency)
    .toEqual({ limit: 1, key: "{{ hold.payload }}" });
});

test("a run's page says which Throttle, or which run, it waits behind", async () => {
  const pace = { type: "throttle", name: "crm", key: "{{ start.payload.customer }}", limit: 1, per: ONE_DAY };
  const file = { ...sequence({ pace }), settings: { concurrency: { limit: 1, key: pace.key } } };
  const id = await server.publish(file);
  const start = async () => (await server.client.start(id, { payload: { customer: "acme" } })).runId;
  const [, waiting, queued] = [await start(), await start(), await start()];
  const page = await open(`/runs/${queued}`);
  await page.getByText("as many live runs for acme").waitFor();
  await page.locator(`a[href$="${waiting}"]`).click();
  await page.getByText("Its turn at the Throttle crm for acme").waitFor();
});
