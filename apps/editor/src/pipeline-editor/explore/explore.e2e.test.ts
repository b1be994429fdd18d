import { readFileSync } from "node:fs";
import { graph, ONE_DAY, sequence, serverForFile, unique } from "@signalbox/testing";
import { seriousFaults } from "@signalbox/testing/axe";
import { browserForFile } from "@signalbox/testing/browser";
import { EditorPage, editorOpener } from "@signalbox/testing/canvas";
import { expect, test } from "vitest";

const server = await serverForFile();
const open = browserForFile(server);
const edit = editorOpener(server, open);

const wait = (signal, more) => ({ type: "long-wait", signal, timeout: { value: 30, unit: "days" }, ...more });
const escalation = () =>
  graph(
    {
      start: { type: "manual" },
      manager: wait("Manager"),
      director: wait("Director"),
      done: { type: "finish", output: "approved" },
      expired: { type: "fail", message: "Nobody decided" },
    },
    "start -> manager -> done",
    "manager:timeout -> director -> done",
    "director:timeout -> expired",
  );

const openTab = (editor, name) => editor.page.getByRole("tab", { name }).click();
const rows = (scope, name) => scope.getByRole("list", { name }).getByRole("button");
const states = (editor, ...ids) =>
  Promise.all(ids.map((id) => editor.card(id).locator(".card").getAttribute("data-state")));
const storedTests = async (id) =>
  (await server.client.request("GET /api/pipelines/:id/scenarios", { params: { id } })).scenarios;

test("an outcome is drawn, stepped through and saved as a test, which covers its path and fails after an edit", async () => {
  const editor = await edit(escalation());
  const { page } = editor;
  await openTab(editor, "Explore");
  await expect
    .poll(() => rows(page, "Outcomes").allInnerTexts())
    .toEqual([
      'Manager gets Manager → completes\n"approved"',
      'Manager times out after 30 days → Director gets Director → completes\n"approved"',
      "Manager times out after 30 days → Director times out after 30 days → fails at Expired\nNobody decided",
    ]);
  await page.getByText("Every path was tried").waitFor();

  await rows(page, "Outcomes").nth(1).click();
  const drawn = () => states(editor, "manager", "director", "done");
  await expect.poll(drawn).toEqual(["timed-out", "completed", "completed"]);
  await editor.button("Previous event").click();
  await expect.poll(drawn).toEqual(["timed-out", "waiting", null]);
  expect(await seriousFaults(page)).toEqual([]);

  await editor.button("Save as test").click();
  await editor.dialog.getByText("Let 30 days pass").waitFor();
  await editor.dialog.getByLabel("Name").fill("<b>Escalated</b>");
  await editor.button("Save test").click();
  await editor.dialog.waitFor({ state: "detached" });
  await openTab(editor, "Tests");
  await page.getByText("Covers 4 of 5 nodes and 3 of 5 pins").waitFor();
  expect(await rows(page, "Pins that no test takes").allInnerTexts()).toEqual(["manager.out", "director.timeout"]);
  await expect.poll(() => states(editor, "director", "expired")).toEqual(["covered", null]);

  await rows(page, "Nodes that no test reaches").click();
  await editor.button("Delete the node").click();
  await page.getByText("Fix 1 problem to run the tests.").waitFor();
  await editor.button("Undo").click();
  await rows(page, "Tests").getByText("<b>Escalated</b>").click();
  await editor.button("Edit test").click();
  const [saved] = await storedTests(editor.id);
  const box = editor.dialog.locator(".cm-content");
  await box.fill(JSON.stringify({ ...saved, steps: [{ begin: {} }] }));
  await editor.button("Save test").click();
  await editor.dialog.getByText('`steps[0]` does not take "begin"').waitFor();
  await box.fill(JSON.stringify(saved).replace('"value":30', '"value":60'));
  await page.keyboard.press("Escape");
  await editor.button("Keep editing").click();
  await editor.button("Save test").click();
  await page.getByText("0 passed, 1 failed").waitFor();
  await page.getByText("The run went: start → manager.timeout → director.timeout → expired").waitFor();
  await expect.poll(() => states(editor, "expired")).toEqual(["failed"]);
  expect(await seriousFaults(page)).toEqual([]);

  await editor.button("Delete test").click();
  await page.getByText("No tests yet").waitFor();
  expect(await storedTests(editor.id)).toEqual([]);
});

test("a renamed node is renamed in the tests, which go on passing, and Undo takes both back", async () => {
  const editor = await edit(escalation());
  const waitingAt = (node) => [{ name: "Waits", steps: [{ start: {} }, { expect: { waitingAt: [node] } }] }];
  const body = { scenarios: waitingAt("manager") };
  await server.client.request("PUT /api/pipelines/:id/scenarios", { params: { id: editor.id }, body });
  await editor.select("manager");
  await editor.panel.getByLabel("Name", { exact: true }).fill("boss");
  await editor.press("Enter");
  await expect.poll(() => storedTests(editor.id)).toEqual(waitingAt("boss"));
  await openTab(editor, "Tests");
  await editor.page.getByText("1 passed", { exact: true }).waitFor();
  await editor.button("Undo").click();
  await expect.poll(() => storedTests(editor.id)).toEqual(waitingAt("manager"));
});

test("the publish dialog shows a finding that involves a published pipeline, and leads to its events", async () => {
  const signal = unique("Build");
  const sender = await server.publish(sequence({ ask: { type: "emit-signal", signal, waitForCompletion: true } }));
  const file = graph(
    { asked: { type: "receive-signal", signal }, work: { type: "delay", duration: ONE_DAY } },
    "asked -> work",
  );
  const editor = await edit(file, { colorScheme: "dark" });
  await editor.button("Publish").click();
  const finding = rows(editor.dialog, "Findings");
  expect(await finding.innerText()).toContain(`its sender, "ask" in ${sender}, gives up after 5 minutes`);
  expect(await editor.dialog.getByRole("button", { name: "Publish" }).isEnabled()).toBe(true);
  expect(await seriousFaults(editor.page)).toEqual([]);
  await finding.click();
  await expect.poll(() => states(editor, "work")).toEqual(["waiting"]);
  expect(await rows(editor.page, "Events").count()).toBe(1);
});

test("a long exploration shows its progress, can be stopped, and says that it is not complete", async () => {
  const names = Array.from({ length: 16 }, (_, index) => `w${index}`);
  const waits = names.map((name, index) => [name, wait(name, { timeout: { value: index + 1, unit: "days" } })]);
  const file = graph(
    { start: { type: "manual" }, ...Object.fromEntries(waits) },
    ...names.map((to) => `start -> ${to}`),
  );
  const editor = await edit(file);
  await openTab(editor, "Explore");
  // From inside the page, so that a slow driver cannot miss the exploration.
  await editor.page.waitForFunction(() => {
    const progress = document.querySelector('[role="progressbar"][aria-label="Exploring"]');
    const hasBegun = /\d states/.test(progress?.textContent);
    if (hasBegun) progress.parentElement.querySelector("button").click();
    return hasBegun;
  });
  await editor.page.getByText("It was stopped.").waitFor();
  await editor.page.getByText("Not every path was tried").waitFor();
});

test("a real run is saved as a test, beside those that came with the template", async () => {
  const page = await open("/pipelines");
  await page.getByRole("button", { name: "New pipeline" }).first().click();
  await page.getByRole("radio", { name: /escalation/i }).check();
  await page.getByRole("button", { name: "Create" }).click();
  const editor = new EditorPage(server, page, "approval-with-escalation");
  await openTab(editor, "Tests");
  await page.getByText("3 passed").waitFor();

  await server.client.publish(editor.id);
  const { runId } = await server.client.start(editor.id, { payload: { requestId: "R-1", summary: "A desk" } });
  await server.client.emit("ManagerDecision", { key: "R-1", payload: { approved: false, comment: "No room" } });
  const output = await server.output(runId);
  await page.goto(`/runs/${runId}`);
  await editor.button("Save as test").click();
  await editor.dialog.getByText("Answer manager with ManagerDecision").waitFor();
  expect(await seriousFaults(page)).toEqual([]);
  await editor.button("Save test").click();
  await page.getByText("The test is saved.").waitFor();

  await page.goto(`/pipelines/${editor.id}`);
  await openTab(editor, "Tests");
  await page.getByText("4 passed").waitFor();
  const [download] = await Promise.all([page.waitForEvent("download"), editor.button("Download the tests").click()]);
  const file = JSON.parse(readFileSync(await download.path(), "utf8"));
  expect(file.with).toEqual(["notify-approver.pipeline.json"]);
  expect(file.scenarios[3].steps.at(-1).expect.output).toEqual(output);
});
