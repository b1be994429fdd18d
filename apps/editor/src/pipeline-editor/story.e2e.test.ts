import { graph, serverForFile, unique } from "@signalbox/testing";
import { browserForFile } from "@signalbox/testing/browser";
import { EditorPage, editorOpener, wiresOf } from "@signalbox/testing/canvas";
import { expect, test } from "vitest";

const server = await serverForFile();
const open = browserForFile(server);
const edit = editorOpener(server, open);

test("a pipeline that waits is drawn, published and run, outlives a kill, is answered, and shows in the history", async () => {
  const signal = unique("Approved");
  const editor = await edit(graph({}));
  const { page, panel, dialog } = editor;

  await editor.drag(editor.paletteItem("Manual Start"), await editor.spot(0.2, 0.12));
  await panel.getByRole("button", { name: "Add a parameter" }).click();
  await panel.getByLabel("Parameter 1 name").fill("orderId");
  await editor.drag(editor.paletteItem("Long Wait"), await editor.spot(0.6, 0.12));
  await panel.getByLabel("Name", { exact: true }).fill("approval");
  await panel.getByLabel("Signal", { exact: true }).fill(signal);
  await panel.getByLabel("Timeout", { exact: true }).fill("2");
  await panel.getByLabel("Timeout unit").selectOption("weeks");
  await editor.drag(editor.paletteItem("Finish"), await editor.spot(0.6, 0.65));

  await editor.drag(editor.pin("start", "exit:out"), editor.pin("approval", "in:"));
  await editor.drag(editor.pin("approval", "exit:out"), editor.card("done"));
  await editor.select("start");
  await editor.drag(editor.pin("start", "output:payload/orderId"), editor.pin("approval", "input:key"));
  await editor.select("approval");
  await editor.drag(editor.pin("approval", "output:payload"), editor.pin("done", "input:output"));
  expect(await editor.card("approval").innerText()).toContain(`Wait for ${signal} · orderId · 2\u00a0weeks`);

  await editor.button("Publish").click();
  await dialog.getByRole("button", { name: "Add a timeout branch" }).click();
  await dialog.getByRole("button", { name: "Publish" }).click();
  await editor.button("Run").click();
  await dialog.getByLabel("orderId").fill("4711");
  await dialog.getByRole("button", { name: "Run" }).click();
  await page.getByRole("status").getByText("Waiting").waitFor();

  await server.restart();

  await editor.button("Answer with data").click();
  await dialog.getByLabel("Payload").fill('{"by": "Grace"}');
  await editor.button("Send").click();
  await page.getByRole("status").getByText("Completed").waitFor();
  const { runs } = await server.client.request("GET /api/runs", { query: { pipeline: editor.id } });
  expect(await server.output(runs[0].runId)).toEqual({ by: "Grace" });

  await page.getByRole("navigation").getByRole("link", { name: "Runs" }).click();
  await page.getByRole("row").locator(`a[href*="/runs/${runs[0].runId}"]`).first().click();
  await page.getByRole("status").getByText("Completed").first().waitFor();
  await editor.select("approval");
  await page.getByText("Grace").first().waitFor();
});

test("the approval example takes seven clicks, two drags and twelve keys, from the list of pipelines to published", async () => {
  const page = await open("/pipelines");
  await page.getByRole("button", { name: "New pipeline" }).click();
  await page.getByRole("dialog").getByLabel("Name").press("Enter");
  const editor = new EditorPage(server, page, "untitled-pipeline");
  const focused = (selector) => page.locator(`${selector}:focus`).waitFor();
  const wire = async (from, to) => {
    await editor.select(from[0]);
    await editor.drag(editor.pin(...from), editor.pin(...to));
  };

  await editor.button("Add a parameter").click();
  await page.keyboard.type("orderId");
  await editor.paletteItem("Long Wait").click();
  await focused('[data-field="signal"] ');
  await editor.choose("a");
  await wire(["start", "output:payload/orderId"], ["longWait", "input:key"]);
  await editor.select("longWait");
  await editor.panel.getByLabel("Timeout", { exact: true }).click();
  await page.keyboard.type("2");
  await editor.paletteItem("Finish").click();
  await wire(["longWait", "output:payload"], ["done", "input:output"]);
  await editor.button("Publish").click();
  await editor.dialog.getByRole("button", { name: "Add a timeout branch" }).click();
  await focused('[type="submit"]');
  await editor.press("Enter");
  await page.getByText("Version 1 is published.").waitFor();

  const file = await editor.saved();
  expect(wiresOf(file)).toEqual(["start -> longWait", "longWait -> done", "longWait:timeout -> late"]);
  expect(file.nodes[1].config).toEqual({
    signal: "Approved",
    key: "{{ start.payload.orderId }}",
    timeout: { value: 2, unit: "days" },
  });
  expect(file.nodes[2].config).toEqual({ output: "{{ longWait.payload }}" });
});

test("a template comes with a sample to test it with, and says which secrets it lacks", async () => {
  await server.client.request("PUT /api/secrets/:name", { params: { name: "smtp" }, body: { value: "smtp://mail" } });
  const page = await open("/pipelines");
  await page.getByRole("button", { name: "New pipeline" }).click();
  await page.getByRole("radio", { name: /^Approval by email/ }).check();
  await page.getByRole("button", { name: "Create" }).click();
  const editor = new EditorPage(server, page, "email-approval");
  await editor.select("decision");
  await editor.panel.getByText('"re-42"').first().waitFor();
  await editor.button("Publish").click();
  await editor.dialog
    .getByText("The environment values MAIL_FROM, APPROVER_EMAIL and REFUND_URL are not set.")
    .waitFor();
  await editor.dialog.getByText("The secret refundWebhook is not set.").waitFor();
});
