import { readFile } from "node:fs/promises";
import { sequence, serverForFile, unique, waitingFor } from "@signalbox/testing";
import { seriousFaults } from "@signalbox/testing/axe";
import { browserForFile } from "@signalbox/testing/browser";
import { editorOpener, wiresOf } from "@signalbox/testing/canvas";
import { expect, test } from "vitest";

const server = await serverForFile();
const edit = editorOpener(server, browserForFile(server));

const named = (editor) => editor.page.getByLabel("Pipeline name");
const isSave = (url) => /\/api\/pipelines\/[^/]+$/.test(url.pathname);

async function openMenu(editor, item) {
  await editor.button("More").click();
  await editor.page.getByRole("menuitem", { name: item }).click();
}

test("what is typed during a save in flight is saved too", async () => {
  const editor = await edit(sequence({}));
  let release = () => {};
  const held = new Promise((resolve) => (release = resolve));
  await editor.page.route(isSave, (route) => held.then(() => route.continue()));
  const sent = editor.page.waitForRequest((request) => request.method() === "PUT");
  await named(editor).fill("First");
  await sent;
  await named(editor).pressSequentially(" and more");
  release();
  expect((await editor.saved()).name).toBe("First and more");
});

test("edits made offline outlast the page, and are saved when the server is back", async () => {
  const editor = await edit(sequence({}));
  const { page } = editor;
  page.on("dialog", (dialog) => dialog.accept());
  await editor.panel.getByLabel("Name", { exact: true }).waitFor();
  await server.kill();
  await named(editor).fill("Written on the train");
  await page.getByText("Offline: kept in this browser").waitFor();
  await editor.button("Publish").click();
  await editor.dialog.getByText("This could not be loaded").waitFor();
  await page.goto("about:blank");
  await server.start();
  await page.goto(`/pipelines/${editor.id}`);
  await page.getByText("Your unsaved changes from last time are back.").waitFor();
  expect((await editor.saved()).name).toBe("Written on the train");
});

test.each([
  ["for another site", (page) => page.goto("about:blank")],
  ["for another page of the editor", (page) => page.getByRole("link", { name: "Runs" }).first().click()],
])("the last keystroke is saved on leaving %s", async (_, leave) => {
  const editor = await edit(sequence({}));
  editor.page.on("dialog", (dialog) => dialog.accept());
  await named(editor).fill("Last word");
  await editor.panel.getByLabel("Name", { exact: true }).fill("renamed");
  await leave(editor.page);
  await expect.poll(() => editor.draft()).toMatchObject({ name: "Last word", nodes: [{ id: "renamed" }] });
});

test("a stale tab is told, saves nothing, and chooses what to keep", async () => {
  const editor = await edit(sequence({}));
  const saveElsewhere = (name) => server.client.saveDraft(editor.id, { ...sequence({}), name });
  await saveElsewhere("Theirs");
  await named(editor).fill("Mine");
  await editor.page
    .getByRole("alert")
    .getByText(/changed in another tab/)
    .waitFor();
  expect((await editor.draft()).name).toBe("Theirs");
  await editor.button("Keep mine").click();
  expect((await editor.saved()).name).toBe("Mine");

  await saveElsewhere("Theirs again");
  await editor.page.getByText("Out of date").waitFor();
  await editor.button("Load theirs").click();
  expect([(await editor.saved()).name, await named(editor).inputValue()]).toEqual(["Theirs again", "Theirs again"]);

  await editor.page.getByRole("link", { name: "Runs" }).first().click();
  await editor.page.getByRole("heading", { name: "Runs", exact: true }).waitFor();
  expect(await editor.button("Undo").count()).toBe(0);
});

test("publishing shows what changes and who stays behind, and history restores a version", async () => {
  const { pipeline } = await server.startRun(waitingFor(unique("Paid")), { key: "4711" });
  const editor = await edit(pipeline, { search: "?node=hold" });
  await editor.card("hold").getByText("1 parked").waitFor();
  await editor.panel.getByLabel("Timeout", { exact: true }).fill("3");
  await editor.paletteItem("Delay").click();
  await editor.button("Publish").click();
  const { dialog } = editor;
  await dialog.getByText("1 live run stays on version 1.").waitFor();
  await dialog.locator('[data-id="pause"]').getByText("Added").waitFor();
  expect(await dialog.getByRole("list", { name: "Changes" }).innerText()).toMatch(/hold\s+Timeout\s+1 day\s+3 days/);
  expect(await seriousFaults(editor.page)).toEqual([]);
  await dialog.getByRole("button", { name: "Publish" }).click();
  await editor.page.getByText("Version 2 is published.").waitFor();

  await openMenu(editor, "Version history");
  await dialog.getByRole("button", { name: /^Version 1/ }).click();
  await dialog.locator('[data-id="pause"]').getByText("Removed").waitFor();
  await dialog.getByRole("button", { name: "Restore version 1" }).click();
  expect(wiresOf(await editor.saved())).toEqual(["start -> hold", "hold -> done"]);
});

test("a draft with problems is not published, and the dialog offers their fixes", async () => {
  const editor = await edit(waitingFor(unique("Paid"), { continueOnTimeout: false }));
  await editor.button("Publish").click();
  const publish = editor.dialog.getByRole("button", { name: "Publish" });
  expect(await publish.isDisabled()).toBe(true);
  await editor.dialog.getByRole("button", { name: "Continue anyway" }).click();
  await publish.click();
  await editor.page.getByText("Version 1 is published.").waitFor();
});

test("an export holds the latest edit and its signals, and imports as it was; a broken file changes nothing", async () => {
  const signal = unique("Paid");
  const editor = await edit(await server.publish(waitingFor(signal)));
  await named(editor).fill("Just typed");
  const downloading = editor.page.waitForEvent("download");
  await openMenu(editor, "Export");
  const exported = await readFile(await (await downloading).path());
  expect(JSON.parse(exported)).toMatchObject({ name: "Just typed", signals: { [signal]: { params: [] } } });

  const other = await edit(sequence({}));
  async function upload(buffer) {
    const choosing = other.page.waitForEvent("filechooser");
    await openMenu(other, "Import");
    await (await choosing).setFiles({ name: "orders.json", mimeType: "application/json", buffer });
  }
  await upload(exported.subarray(0, 40));
  await other.page.getByText(/orders.json was not imported/).waitFor();
  await upload(exported);
  await other.card("hold").waitFor();
  expect(await other.saved()).toEqual(JSON.parse(exported));
});

test("a pipeline is halted, archived and duplicated from its menu", async () => {
  const editor = await edit(await server.publish(sequence({})));
  await openMenu(editor, "Halt");
  await editor.page.getByText("Halted", { exact: true }).waitFor();
  expect((await server.client.start(editor.id)).status).toBe("blocked");
  await openMenu(editor, "Archive");
  await editor.page.getByText("Archived", { exact: true }).waitFor();
  await openMenu(editor, "Duplicate");
  await expect.poll(() => named(editor).inputValue()).toBe("Test pipeline (copy)");
});

test("a token that may only read can look, but change nothing", async () => {
  const { token } = await server.client.request("POST /api/tokens", {
    body: { name: unique("viewer"), scopes: ["read"] },
  });
  const editor = await edit(waitingFor(unique("Paid")), { token });
  await editor.select("hold");
  await editor.press("Delete");
  await editor.page.getByText("Read only").waitFor();
  expect([await editor.card("hold").count(), await editor.button("Publish").isDisabled()]).toEqual([1, true]);
});

test("a save that gets no reply says so, and is no conflict when it arrives after all", async () => {
  const editor = await edit(sequence({}));
  const { page } = editor;
  await page.clock.install();
  const held = new Promise((resolve) => page.route(isSave, resolve, { times: 1 }));
  await named(editor).fill("Slow");
  const slowSave = (await held).request().postDataJSON();
  await page.clock.fastForward(9000);
  await page.getByText("No reply: kept in this browser").waitFor();
  await named(editor).fill("Slow, and more");
  await server.client.saveDraft(editor.id, slowSave);
  expect((await editor.saved()).name).toBe("Slow, and more");
});
