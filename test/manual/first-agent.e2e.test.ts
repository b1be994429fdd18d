// Follows docs/first-agent.md as a reader would.
import { afterAll, expect, test } from "vitest";
import { browserForFile } from "../../packages/testing/src/browser.ts";
import { EditorPage } from "../../packages/testing/src/canvas.ts";
import { serverForFile } from "../../packages/testing/src/index.ts";
import { ALLOW_MOCKS } from "../../packages/testing/src/mocks.ts";
import { newPerson } from "../../packages/testing/src/people.ts";
import { promptedModel } from "../../packages/testing/src/prompted-model.ts";

const [server, model] = await Promise.all([serverForFile(ALLOW_MOCKS), promptedModel()]);
afterAll(model.close);
const open = browserForFile(server);

test("the guide's steps give an agent that refunds an order once that is approved", async () => {
  const reader = await newPerson(server, { email: "ada@example.com", scopes: ["admin"] });
  await server.client.request("PUT /api/secrets/:name", { params: { name: "LLM_KEY" }, body: { value: "a-key" } });
  const page = await open("/pipelines");
  const editor = new EditorPage(server, page, "assistant");
  const { dialog } = editor;
  async function begin(name, ...params) {
    await page.getByRole("link", { name: "Pipelines" }).first().click();
    await editor.button("New pipeline").click();
    await dialog.getByLabel("Name").fill(name);
    await editor.button("Create").click();
    for (const [index, param] of params.entries()) {
      await editor.button("Add a parameter").click();
      await editor.fill(`Parameter ${index + 1} name`, param);
    }
  }
  async function finishWith(output) {
    await editor.paletteItem("Finish").click();
    await editor.fill("Output", output);
  }

  await begin("Refund", "orderId");
  await finishWith("Refunded {{ start.payload.orderId }}");
  const { x, y } = await editor.spot(0.5, 0.05);
  await page.mouse.click(x, y);
  await editor.press("]");
  await editor.fill("Description", "Refunds an order in full.");
  await editor.publish();

  await begin("Assistant", "message", "chatId");
  await editor.paletteItem("Agent").click();
  await editor.fill("Model name", model.llm.name);
  await editor.fill("API key", "{{ secrets.LLM_KEY }}");
  await editor.fill("Instructions", "You help the customers of a bicycle shop. Be brief.");
  await editor.fill("Prompt", "{{ start.payload.message }}");
  await editor.fill("Memory", "{{ start.payload.chatId }}");
  await editor.fill("URL", model.llm.url);
  await editor.button("Add a pipeline").click();
  await dialog.getByRole("button", { name: /^Refund/ }).click();
  await page.getByRole("switch", { name: "Ask first" }).click();
  await editor.fill("People", reader.email);
  await finishWith("{{ agent.text }}");

  await page.getByRole("tab", { name: "Chat" }).click();
  await page.getByRole("textbox", { name: "Message" }).fill("Please refund order A-1001");
  await editor.press("Enter");
  (await model.nextTurn()).end([["refund", { orderId: "A-1001" }]]);
  await page
    .getByRole("log", { name: "Chat" })
    .getByRole("button", { name: /^Decide/ })
    .click();
  await editor.button("Approve").click();
  (await model.nextTurn()).say("It is refunded.").end();
  await page.getByText("It is refunded.").waitFor();
  await editor.publish();

  const { runId } = await server.client.start("assistant", { payload: { chatId: "c-1", message: "Refund A-1002" } });
  (await model.nextTurn()).end([["refund", { orderId: "A-1002" }]]);
  await expect.poll(() => reader.client.list("GET /api/tasks")).toHaveLength(1);
  await reader.client.decide((await reader.client.list("GET /api/tasks"))[0].id, { approved: true });
  const last = await model.nextTurn();
  expect(last.request.messages.at(-1).content).toContain("Refunded A-1002");
  last.say("Done.").end();
  expect(await server.output(runId)).toBe("Done.");
});
