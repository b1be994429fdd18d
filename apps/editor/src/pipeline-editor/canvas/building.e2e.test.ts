import { graph, ONE_DAY, sequence, serverForFile, unique, waitingFor } from "@signalbox/testing";
import { seriousFaults } from "@signalbox/testing/axe";
import { browserForFile } from "@signalbox/testing/browser";
import { boxOf, editorOpener, middleOf, wiresOf } from "@signalbox/testing/canvas";
import { expect, test } from "vitest";

const server = await serverForFile();
const edit = editorOpener(server, browserForFile(server));

const nodeOf = (file, id) => file.nodes.find((node) => node.id === id);
const twoSteps = () => sequence({ done: { type: "finish" } });

test("a dropped wire offers only what fits its pin, and connects the choice", async () => {
  const editor = await edit(sequence({}));
  await editor.drag(editor.pin("start", "exit:out"), await editor.spot(0.7, 0.2));
  const offered = await editor.page.getByRole("option").allInnerTexts();
  expect(["Delay", "Webhook"].map((title) => offered.some((text) => text.startsWith(title)))).toEqual([true, false]);
  await editor.choose("delay");
  await editor.select("start");
  await editor.drag(editor.pin("start", "output:payload"), await editor.spot(0.6, 0.75));
  await editor.choose("finish");
  const file = await editor.saved();
  expect(wiresOf(file)).toEqual(["start -> pause"]);
  expect(nodeOf(file, "done").config).toEqual({ output: "{{ start.payload }}" });
});

test("a data wire writes its field, one of the wrong type says why, and wires can be hidden and removed", async () => {
  const signal = unique("Paid");
  await server.client.request("PUT /api/signals/:name", {
    params: { name: signal },
    body: { params: [{ name: "amount", type: "number" }] },
  });
  const params = [
    { name: "total", type: "number" },
    { name: "note", type: "string" },
  ];
  const editor = await edit(
    graph({ start: { type: "manual", params }, emit: { type: "emit-signal", signal } }, "start -> emit"),
  );
  const { page } = editor;
  await editor.select("start");
  const [amount, reason] = [editor.pin("emit", "input:payload/amount"), page.getByText(/note does not fit amount/)];
  await editor.drag(editor.pin("start", "output:payload/note"), amount, () => reason.waitFor());
  await editor.drag(editor.pin("start", "output:payload/total"), amount);
  await editor.drag(editor.pin("start", "exit:out"), amount);
  await page.getByText(/Connect arrows to arrows/).waitFor();
  expect(nodeOf(await editor.saved(), "emit").config.payload).toEqual({ amount: "{{ start.payload.total }}" });

  for (const _ of [1, 2]) await editor.button("Dismiss").click();
  const wire = page.locator('[data-id^="data:"]');
  await editor.button("Show data wires").click();
  expect(await wire.count()).toBe(0);
  await editor.button("Show data wires").click();
  const { x, y } = await middleOf(wire);
  await page.mouse.click(x, y);
  await editor.button("Remove the wire").click();
  expect(nodeOf(await editor.saved(), "emit").config.payload?.amount).toBeUndefined();
});

test("a node dropped on a wire is spliced in, deleting it heals the chain, and each is one undo step", async () => {
  const editor = await edit(twoSteps());
  await editor.drag(editor.paletteItem("Delay"), await editor.between("start", "done"));
  const spliced = await editor.saved();
  expect(wiresOf(spliced)).toEqual(["start -> pause", "pause -> done"]);
  expect(nodeOf(spliced, "done").position.x - nodeOf(spliced, "pause").position.x).toBeGreaterThan(240);
  await editor.press("Delete");
  expect(wiresOf(await editor.saved())).toEqual(["start -> done"]);
  await editor.press("Control+z", "Control+z", "Control+Shift+z");
  expect(await editor.saved()).toEqual(spliced);
});

test("a loose card dragged onto a wire is spliced in; a drag snaps and is one undo step; tidy lines cards up", async () => {
  const file = twoSteps();
  file.nodes.push({ id: "loose", type: "set" });
  const editor = await edit(file);
  await editor.drag(editor.card("loose").locator(".card-title"), await editor.between("start", "done"));
  const spliced = await editor.saved();
  expect(wiresOf(spliced)).toEqual(["start -> loose", "loose -> done"]);
  await editor.drag(editor.card("start").locator(".card-title"), await editor.spot(0.21, 0.13));
  const { x, y } = nodeOf(await editor.saved(), "start").position;
  expect([y < 0, Math.abs(x % 16), Math.abs(y % 16)]).toEqual([true, 0, 0]);
  await editor.press("Shift+T");
  expect(new Set((await editor.saved()).nodes.map(({ position }) => position.y)).size).toBe(1);
  await editor.press("Control+z", "Control+z");
  expect(await editor.saved()).toEqual(spliced);
});

test("several nodes are duplicated, and copied into another pipeline as JSON text with ids remapped", async () => {
  const editor = await edit(waitingFor(unique("Paid")));
  await editor.select("hold");
  await editor.select("done", ["Shift"]);
  await editor.press("Control+c", "Control+d");
  expect(wiresOf(await editor.saved()).at(-1)).toBe("hold2 -> done2");
  const text = await editor.page.evaluate(() => navigator.clipboard.readText());
  expect(wiresOf(JSON.parse(text))).toEqual(["hold -> done"]);

  const other = await edit(sequence({ hold: { type: "delay", duration: ONE_DAY } }));
  await other.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await other.press("Control+v");
  expect(nodeOf(await other.saved(), "done").config.output).toBe("{{ hold2.payload }}");
  await other.page.evaluate(() => navigator.clipboard.writeText('{"format": 1, "nodes": 3}'));
  await other.press("Control+v");
  await other.page.getByText(/Nothing was pasted/).waitFor();
});

test("a box selects what it touches, and the context menu acts on it", async () => {
  const editor = await edit(waitingFor(unique("Paid")));
  const { mouse, keyboard } = editor.page;
  const [from, to] = [await editor.spot(0.01, 0.05), await middleOf(editor.card("hold"))];
  await keyboard.down("Shift");
  await mouse.move(from.x, from.y);
  await mouse.down();
  await mouse.move(to.x, to.y, { steps: 3 });
  await mouse.up();
  await keyboard.up("Shift");
  await mouse.click(to.x, to.y, { button: "right" });
  await editor.page.getByRole("menuitem", { name: "Delete" }).click();
  await editor.card("hold").waitFor({ state: "detached" });
  expect((await editor.saved()).nodes.map(({ id }) => id)).toEqual(["done"]);
});

test("a sticky note takes every key as text, and can be resized", async () => {
  const editor = await edit(twoSteps());
  await editor.press("n");
  await editor.page.keyboard.type("Ask finance <b>first</b>?n");
  await editor.press("Backspace", "Escape");
  const corner = editor.page.locator(".react-flow__resize-control.handle.bottom.right");
  const { x, y } = await middleOf(corner);
  await editor.drag(corner, { x: x + 96, y: y + 48 });
  const { notes, nodes } = await editor.saved();
  expect([nodes.length, notes.length, notes[0].text, notes[0].size.width > 280]).toEqual([
    2,
    1,
    "Ask finance <b>first</b>?",
    true,
  ]);
});

test("a wire that leads back goes round its cards", async () => {
  const editor = await edit(
    sequence(
      { again: { type: "delay", duration: ONE_DAY }, ask: { type: "if", condition: true } },
      "ask:true -> again",
    ),
  );
  const [wire, card] = [await boxOf(editor.page.locator("[data-back] .wire-line")), await boxOf(editor.card("again"))];
  expect(wire.y).toBeLessThan(card.y - 10);
});

test("a data wire that would pass behind a card is a tag until it is asked for", async () => {
  const editor = await edit(
    sequence({ pause: { type: "delay", duration: ONE_DAY }, done: { type: "finish", output: "{{ start.payload }}" } }),
  );
  const wire = editor.page.locator('[data-id^="data:"]');
  const isDrawn = () => wire.locator(".wire-line").evaluate((line) => getComputedStyle(line).display !== "none");
  expect(await isDrawn()).toBe(false);
  await editor.select("done");
  await editor.panel.getByLabel("Output").waitFor();
  expect(await isDrawn()).toBe(true);
  await wire.getByText("start").click();
  await editor.press("Delete");
  expect(nodeOf(await editor.saved(), "done").config).toBeUndefined();
});

test("a large pipeline opens at its start; the minimap, the command palette and Fit view get around it", async () => {
  const steps = Array.from({ length: 120 }, (_, index) => [`step${index}`, { type: "set", values: { index } }]);
  const editor = await edit(sequence(Object.fromEntries(steps)));
  await editor.card("start").waitFor();
  expect(await editor.card("step110").count()).toBe(0);
  await editor.page.getByRole("img", { name: "Minimap" }).click();
  await editor.card("start").waitFor({ state: "detached" });
  await editor.press("Control+k");
  await editor.choose("step110");
  await editor.card("step110").waitFor();
  expect(await editor.panel.getByLabel("Name", { exact: true }).inputValue()).toBe("step110");
  await editor.button("Fit view").click();
  await expect.poll(() => editor.page.locator(".react-flow__node").count()).toBe(121);
});

test("a problem shows on its card and in the list, where either fix ends it", async () => {
  const editor = await edit(waitingFor(unique("Paid"), { continueOnTimeout: false }));
  const badge = editor.card("hold").getByText("1 problem");
  await badge.waitFor();
  await editor.button("Continue anyway").click();
  expect(nodeOf(await editor.saved(), "hold").config.continueOnTimeout).toBe(true);
  await editor.press("Control+z");
  await editor.button("Add a timeout branch").click();
  await badge.waitFor({ state: "detached" });
  expect(wiresOf(await editor.saved())).toContain("hold:timeout -> late");
});

test("a whole pipeline is built and published with the keyboard alone", async () => {
  const editor = await edit(graph({}));
  const { page } = editor;
  const signal = unique("Approved");
  await editor.press("Tab");
  await editor.choose("manual");
  await editor.press("Tab");
  await editor.choose("long");
  await editor.panel.locator('[data-field="signal"] :focus').waitFor();
  await page.keyboard.type(signal);
  await editor.press("Escape", "Escape", "Tab");
  await editor.choose("finish");
  await editor.press("ArrowLeft", "Tab", "ArrowRight");
  await editor.choose("fail");
  await editor.press("ArrowLeft", "Tab", "ArrowLeft");
  await editor.choose("connect to failed");
  await editor.press("Control+Shift+Enter");
  await editor.dialog.getByRole("application").waitFor();
  await editor.press("Enter");
  await page.getByText("Version 1 is published.").waitFor();
  const file = await editor.saved();
  const wait = file.nodes[1];
  expect(wait.config.signal).toBe(signal);
  expect(wiresOf(file)).toEqual([
    `start -> ${wait.id}`,
    `${wait.id} -> done`,
    `${wait.id}:timeout -> failed`,
    `${wait.id}:error -> failed`,
  ]);
});

test("Tab does not trap anyone on the canvas", async () => {
  const editor = await edit(twoSteps());
  const focused = () =>
    editor.page.evaluate(() => document.activeElement.getAttribute("aria-label") ?? document.activeElement.textContent);
  await editor.press("Tab", "Tab");
  expect(await focused()).toBe("Zoom out");
  await editor.press("Shift+Tab", "Shift+Tab");
  expect(await editor.page.getByRole("region", { name: "Nodes" }).locator(":focus").count()).toBe(1);
});

test.each(["light", "dark"])("axe finds no serious fault in the %s editor or its lists", async (colorScheme) => {
  const editor = await edit(waitingFor(unique("Paid"), { continueOnTimeout: false }), {
    colorScheme,
    search: "?node=hold",
  });
  await editor.panel.getByLabel("Timeout", { exact: true }).waitFor();
  expect(await seriousFaults(editor.page)).toEqual([]);
  for (const key of colorScheme === "light" ? ["Tab", "?"] : ["Control+k"]) {
    await editor.press(key);
    await editor.dialog.waitFor();
    expect(await seriousFaults(editor.page)).toEqual([]);
    await editor.press("Escape");
  }
});
