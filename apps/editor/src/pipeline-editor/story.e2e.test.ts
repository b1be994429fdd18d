import { graph, serverForFile, unique } from "@signalbox/testing";
import { browserForFile } from "@signalbox/testing/browser";
import { editorOpener } from "@signalbox/testing/canvas";
import { expect, test } from "vitest";

const server = await serverForFile();
const edit = editorOpener(server, browserForFile(server));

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
  await editor.drag(editor.pin("start", "output:payload/orderId"), editor.pin("approval", "input:key"));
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
