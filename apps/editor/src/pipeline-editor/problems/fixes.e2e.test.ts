import { sequence, serverForFile } from "@signalbox/testing";
import { browserForFile } from "@signalbox/testing/browser";
import { editorOpener } from "@signalbox/testing/canvas";
import { expect, test } from "vitest";

const server = await serverForFile();
const edit = editorOpener(server, browserForFile(server));

test("a mistyped field is mended with one click, in the expression or in the parameters", async () => {
  const editor = await edit(
    sequence({
      start: { type: "manual", params: [{ name: "amount", type: "number" }] },
      done: { type: "finish", output: "{{ start.payload.amont }} {{ start.payload.currency }}" },
    }),
  );
  await editor.select("done");
  await editor.button('Use "amount"').first().click();
  await expect.poll(() => editor.button("Add the parameter").count()).toBe(1);
  await editor.button("Add the parameter").click();
  const [start, done] = (await editor.saved()).nodes;
  expect(start.config.params.map(({ name }) => name)).toEqual(["amount", "currency"]);
  expect(done.config.output).toBe("{{ start.payload.amount }} {{ start.payload.currency }}");
});
