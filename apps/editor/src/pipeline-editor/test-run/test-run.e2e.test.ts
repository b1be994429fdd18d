import { graph, sequence, serverForFile, unique, waitingFor } from "@signalbox/testing";
import { seriousFaults } from "@signalbox/testing/axe";
import { browserForFile } from "@signalbox/testing/browser";
import { editorOpener } from "@signalbox/testing/canvas";
import { expect, test } from "vitest";

const server = await serverForFile();
const edit = editorOpener(server, browserForFile(server));

const stateOf = (editor, id) => () => editor.card(id).locator(".card").getAttribute("data-state");

async function startTest(editor, payload) {
  await editor.button("Test").click();
  await editor.dialog.getByLabel("Payload").fill(JSON.stringify(payload));
  await editor.button("Start test").click();
}

test("a test run of the draft lights up, ignores real signals, and goes on at Send signal or Time out now", async () => {
  const signal = unique("Paid");
  await server.client.request("PUT /api/signals/:name", {
    params: { name: signal },
    body: { params: [{ name: "by", type: "string" }] },
  });
  const file = waitingFor(signal);
  file.nodes.push({ id: "late", type: "fail", config: { message: "Nobody paid" } });
  file.edges.push({ from: "hold", pin: "timeout", to: "late" });
  const editor = await edit(file);
  const { page } = editor;

  await startTest(editor, { key: "4711" });
  await expect.poll(stateOf(editor, "hold")).toBe("waiting");
  await page.getByText("Test run", { exact: true }).waitFor();
  expect((await server.client.emit(signal, { key: "4711" })).reached).toEqual([]);
  expect(await seriousFaults(page)).toEqual([]);
  await editor.button("Send signal").click();
  await editor.dialog.getByLabel("by").fill("Ada");
  await editor.button("Send").click();
  await expect.poll(stateOf(editor, "done")).toBe("completed");
  await page.getByRole("tabpanel").getByText("Ada").waitFor();

  await startTest(editor, { key: "4712" });
  await editor.button("Time out now").click();
  await expect.poll(stateOf(editor, "late")).toBe("failed");
  expect([await stateOf(editor, "hold")(), await stateOf(editor, "done")()]).toEqual(["timed-out", null]);
  expect(await page.locator('[data-id="edge:hold/timeout/late"] [data-look="taken"]').count()).toBe(1);
});

test("a test run starts from a webhook, and a pinned output stands in for an outside call", async () => {
  const file = graph(
    {
      hook: { type: "webhook", path: unique("path") },
      call: { type: "http-request", url: `${server.url}/never-called` },
      done: { type: "finish", output: "{{ hook.payload.id }} is {{ call.body.state }}" },
    },
    "hook -> call -> done",
  );
  file.nodes[1].pinned = { status: 200, body: { state: "shipped" } };
  const editor = await edit(file);
  await editor.card("call").getByText("Pinned").waitFor();
  await startTest(editor, { id: "order 7" });
  await editor.page.getByRole("tabpanel").getByText("order 7 is shipped").waitFor();
});

test("a past run's path and values are loaded onto the canvas, and taken off again", async () => {
  const { pipeline, runId } = await server.startRun(waitingFor(unique("Paid")), { key: "order-99" });
  const editor = await edit(pipeline);
  await editor.page.getByRole("tab", { name: "Runs" }).click();
  await editor.page.getByRole("button", { name: /order-99/ }).click();
  await expect.poll(stateOf(editor, "hold")).toBe("waiting");
  expect(editor.page.url()).toContain(`run=${runId}`);
  await editor.select("hold");
  await editor.panel.getByText("order-99").first().waitFor();
  await editor.button("Clear").click();
  await expect.poll(stateOf(editor, "hold")).toBe(null);
});

test("a test run that has emitted says that this started no runs", async () => {
  const editor = await edit(sequence({ send: { type: "emit-signal", signal: unique("Job") } }));
  await startTest(editor, {});
  await editor.page.getByRole("tabpanel").getByText("emits start no runs").waitFor();
});
