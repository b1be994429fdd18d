import { TEMPLATES } from "@signalbox/nodes/examples";
import { sequence, serverForFile, unique, waitingFor } from "@signalbox/testing";
import { browserForFile } from "@signalbox/testing/browser";
import { boxOf, editorOpener } from "@signalbox/testing/canvas";
import { expect, test } from "vitest";

const server = await serverForFile();
const edit = editorOpener(server, browserForFile(server));

/** Runs in the page. */
function measureCanvas() {
  const canvas = document.querySelector(".react-flow");
  const frame = canvas.getBoundingClientRect();
  const { a: zoom } = new DOMMatrix(getComputedStyle(canvas.querySelector(".react-flow__viewport")).transform);
  const hasText = ({ childNodes }) => [...childNodes].some(({ nodeType }) => nodeType === Node.TEXT_NODE);
  const texts = [...canvas.querySelectorAll("*")].filter(hasText);
  const isInView = ({ left, top, right, bottom }) =>
    left >= frame.left && top >= frame.top && right <= frame.right && bottom <= frame.bottom;
  const cards = [...canvas.querySelectorAll(".card")].filter((card) => isInView(card.getBoundingClientRect()));
  return {
    titles: cards.map((card) => card.querySelector(".card-title").textContent),
    smallestText: zoom * Math.min(...texts.map((text) => Number.parseFloat(getComputedStyle(text).fontSize))),
    cutTitles: [...canvas.querySelectorAll(".card-title")].filter(
      (title) => title.scrollHeight > title.clientHeight + 1,
    ).length,
  };
}

test.each(TEMPLATES.filter(({ file }) => file.nodes.length <= 8))(
  "the example $id opens whole on a laptop, with its labels, in text of at least 11 pixels",
  async ({ file }) => {
    const editor = await edit(file, { viewport: { width: 1440, height: 860 } });
    await editor.card(file.nodes[0].id).waitFor();
    const { titles, smallestText, cutTitles } = await editor.page.evaluate(measureCanvas);
    expect(titles).toEqual(file.nodes.map(({ label }) => label));
    expect(smallestText).toBeGreaterThanOrEqual(11);
    expect([cutTitles, await editor.panel.isVisible()]).toEqual([0, false]);
  },
);

test("a card shows its spare pins only while it is selected or one of them could take the wire being drawn", async () => {
  const editor = await edit(waitingFor(unique("Paid")));
  const [spare, essential] = [editor.pin("hold", "output:timedOut"), editor.pin("hold", "exit:timeout")];
  const { y } = await boxOf(essential);
  expect(await spare.count()).toBe(0);
  await editor.drag(editor.pin("done", "input:output"), await editor.spot(0.5, 0.9), () => spare.waitFor());
  await editor.press("Escape");
  await spare.waitFor({ state: "detached" });
  await editor.select("hold");
  await spare.waitFor();
  expect((await boxOf(essential)).y).toBe(y);
});

test("a label is typed in the panel, and names the step on its card, in Explore, in the inbox and in the run", async () => {
  const editor = await edit(waitingFor(unique("Paid")), { search: "?node=hold" });
  const { page } = editor;
  await editor.panel.getByLabel(/^Label/).fill("Customer pays");
  await editor.card("hold").getByText("Customer pays").waitFor();
  await page.getByRole("tab", { name: "Explore" }).click();
  await page
    .getByText(/“Customer pays” times out/)
    .first()
    .waitFor();
  await editor.saved();
  await server.client.publish(editor.id);
  const { runId } = await server.client.start(editor.id, { payload: { key: "4711" } });

  await editor.panel.getByLabel(/^Label/).fill("A later label");
  await editor.saved();
  await server.client.publish(editor.id);
  await page.goto("/inbox");
  await page.getByRole("link", { name: /Customer pays/ }).click();
  await page.getByText("At Customer pays").waitFor();
  expect(page.url()).toContain(runId);
});

test("publishing shows the changed words at the end of a long value, and a rename as a rename", async () => {
  const text = (last) => `${"All is well with this order.\n".repeat(300)}It costs ${last} euros.`;
  const named = (id, last) => sequence({ [id]: { type: "finish", output: text(last) } });
  const id = await server.publish(named("done", "ten"));
  await server.client.saveDraft(id, { ...named("receipt", "twelve"), renames: [{ from: "done", to: "receipt" }] });
  const editor = await edit(id);
  await editor.button("Publish").click();
  await editor.dialog.getByText("Against version 1: 1 node renamed.").waitFor();
  const changes = editor.dialog.getByRole("list", { name: "Changes" });
  expect(await changes.locator("del, ins").allInnerTexts()).toEqual(["done", "receipt", "ten", "twelve"]);
  expect(await changes.evaluate((list) => list.scrollHeight <= list.clientHeight)).toBe(true);
});
