import { echoing, sequence, serverForFile, unique, waitingFor } from "@signalbox/testing";
import { browserForFile } from "@signalbox/testing/browser";
import { expect, test } from "vitest";

const server = await serverForFile();
const open = browserForFile(server);
const mark = { type: "tag", tags: { customer: "c-1042" } };

test("a customer's runs are erased only after the word is typed, and a live one is named", async () => {
  const call = { type: "call-pipeline", pipeline: await server.publish(echoing()) };
  await server.output((await server.startRun(sequence({ mark, call }))).runId);
  await server.client.start(await server.publish(waitingFor(unique("S"))), { payload: { key: "c-1042" } });
  const page = await open("/runs?q=c-1042");
  await page.getByRole("button", { name: "Bulk actions" }).click();
  await page.getByRole("menuitem", { name: "Erase all that match" }).click();
  const dialog = page.getByRole("dialog", { name: "Erase 1 ended run?" });
  await dialog.getByText("1 run that they started goes with them.").waitFor();
  expect(await dialog.getByRole("button", { name: "Erase runs" }).isDisabled()).toBe(true);
  await dialog.getByRole("textbox").fill("erase");
  await page.keyboard.press("Enter");
  await page.getByRole("dialog", { name: "Erased 1 run" }).getByText("The run is still live.").waitFor();
  expect((await server.client.list("GET /api/runs")).map(({ status }) => status)).toEqual(["waiting"]);
});

test("a customer who has only signals is erased too", async () => {
  await server.publish(waitingFor("Signed"));
  await server.client.emit("Signed", { key: "c-7" });
  const page = await open("/runs?q=c-7");
  await page.getByRole("button", { name: "Bulk actions" }).click();
  await page.getByRole("menuitem", { name: "Erase all that match" }).click();
  await page.getByRole("dialog", { name: "Erase 1 undelivered signal?" }).getByRole("textbox").fill("erase");
  await page.getByRole("button", { name: "Erase signals" }).click();
  await page.getByText("Erased 0 runs and 1 undelivered signal.").waitFor();
});

test("every page says that the server is paused", async () => {
  server.options.args = ["--paused"];
  await server.restart();
  const page = await open("/runs");
  await page.getByText("The server is paused.").waitFor();
  await page.getByLabel("Waiting time").selectOption("1h");
  await page.getByText("No run matches").waitFor();
});
