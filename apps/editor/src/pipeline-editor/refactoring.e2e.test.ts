import { sequence, serverForFile, unique } from "@signalbox/testing";
import { browserForFile } from "@signalbox/testing/browser";
import { editorOpener, wiresOf } from "@signalbox/testing/canvas";
import { expect, test } from "vitest";

const server = await serverForFile();
const edit = editorOpener(server, browserForFile(server));

const scoring = (name, param = "email") => ({
  ...sequence({
    start: { type: "manual", params: [{ name: param, type: "string" }], returns: [{ name: "score", type: "number" }] },
    done: { type: "finish", output: { score: `{{ start.payload.${param}.length }}` } },
  }),
  name,
});
const draftOf = async (id) => (await server.client.request("GET /api/pipelines/:id", { params: { id } })).draft;

test("a pipeline with parameters is in the node list, and its call has its pins and is checked against it", async () => {
  const pipeline = await server.publish(scoring("Score a lead"));
  const editor = await edit(sequence({}));
  await editor.paletteItem("Score a lead").click();
  await editor.pin("child", "input:payload/email").waitFor();
  await editor.pin("child", "output:output/score").waitFor();
  await editor.panel.getByText(/lacks "email"/).waitFor();
  expect((await editor.saved()).nodes[1]).toMatchObject({ label: "Score a lead", config: { pipeline } });
});

test("extracting is one undo step, gives the same output, and says why when it cannot be done", async () => {
  const file = sequence({
    start: { type: "manual", params: [{ name: "count", type: "number" }] },
    keep: { type: "set", values: { twice: "{{ start.payload.count * 2 }}" } },
    each: { type: "for-each", items: ["{{ vars.twice }}"], result: "{{ each.item + 1 }}" },
    done: { type: "finish", output: "{{ each.results[0] }}" },
  });
  const editor = await edit(file);
  await editor.select("keep");
  await editor.press("Shift+X");
  await editor.dialog.getByText(/sets the variable "twice", which "each" uses too/).waitFor();
  await editor.button("Back to the canvas").click();
  await editor.select("each", ["Shift"]);
  await editor.press("Shift+X");
  await editor.dialog.getByLabel("Name").fill("Double it");
  await editor.button("Extract").click();
  await editor.pin("child", "input:payload/count").waitFor();
  expect(wiresOf(await editor.saved())).toEqual(["start -> child", "child -> done"]);
  await server.client.publish(editor.id);
  expect(await server.output((await server.client.start(editor.id, { payload: { count: 4 } })).runId)).toBe(9);
  await editor.button("Undo").click();
  await expect.poll(async () => wiresOf(await editor.draft())).toEqual(wiresOf(file));
});

test("renaming a parameter says which callers it touches, and Undo takes all of it back", async () => {
  const id = await server.publish(scoring("Score an address"));
  const calling = sequence({ call: { type: "call-pipeline", pipeline: id, payload: { email: "a" } } });
  const caller = await server.publish({ ...calling, name: "Sign-up" });
  const sent = async () => (await draftOf(caller)).nodes[1].config.payload;
  const editor = await edit(id);
  await editor.select("start");
  const name = editor.panel.getByLabel("Parameter 1 name").first();
  await name.fill("other");
  await editor.press("Enter");
  await editor.button("Cancel").click();
  await expect.poll(() => name.inputValue()).toBe("email");

  await name.fill("address");
  await editor.press("Enter");
  await editor.dialog.getByRole("listitem").getByText("Sign-up").waitFor();
  await editor.button("Rename").click();
  await expect.poll(sent).toEqual({ address: "a" });
  expect((await editor.saved()).nodes).toMatchObject(scoring("", "address").nodes);

  await editor.button("Undo").click();
  await editor.button("Rename").click();
  await expect.poll(sent).toEqual({ email: "a" });
  await expect.poll(() => name.inputValue()).toBe("email");
  expect((await editor.saved()).renames).toBeUndefined();
});

test("removing a parameter that is still read says by whom", async () => {
  const editor = await edit(scoring("Score"));
  await editor.select("start");
  await editor.button("Remove email").click();
  await editor.page.getByText("“email” is removed, but is still read by done.").waitFor();
});

test("readers follow a variable and a row's label", async () => {
  const signal = unique("S");
  const editor = await edit(
    sequence({
      keep: { type: "set", values: { n: 1 } },
      all: { type: "wait-for-multiple", signals: [{ signal }], timeout: { value: 1, unit: "days" } },
      done: { type: "finish", output: `{{ vars.n }} {{ all.arrived.${signal} }}` },
    }),
  );
  const output = async () => (await editor.draft()).nodes[3].config.output;
  await editor.select("keep");
  await editor.panel.getByLabel("Variables name 1").fill("count");
  await editor.select("all");
  await editor.panel.getByPlaceholder(signal).fill("first");
  await editor.press("Enter");
  await expect.poll(output).toBe("{{ vars.count }} {{ all.arrived.first }}");
});

test("a signal's parameter is renamed from its dialog, which says who still goes by the old name", async () => {
  const signals = { Scored: { params: [{ name: "by", type: "string" }] } };
  const id = await server.publish({
    ...sequence({ send: { type: "emit-signal", signal: "Scored", payload: { by: "a" } } }),
    signals,
  });
  const editor = await edit(id);
  await editor.page.goto(`${server.url}/signals?tab=declarations`);
  await editor.button("Scored").click();
  await editor.button("Rename").click();
  await editor.page.getByLabel("What to rename").selectOption("by");
  await editor.page.getByLabel("New name").fill("judge");
  await editor.page.getByText(/These versions go on using “by”/).waitFor();
  await editor.press("Enter");
  await expect.poll(async () => (await draftOf(id)).nodes[1].config.payload).toEqual({ judge: "a" });
});
