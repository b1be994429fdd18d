import { graph } from "@signalbox/testing/pipelines";
import { expect, test } from "vitest";
import { createCommands } from "../draft/commands.ts";
import { createDocumentStore } from "../draft/document-store.ts";
import { createTestRenamer } from "./test-renamer.ts";

function open(...nodes) {
  const store = createDocumentStore(graph({ hold: { type: "delay" }, other: { type: "delay" } }));
  const server = { up: true, errors: [], tests: nodes.map((node) => ({ name: node, steps: [{ timeOut: { node } }] })) };
  async function changeTests(change) {
    if (!server.up) throw new Error("offline");
    server.tests = change(server.tests);
  }
  const renamer = createTestRenamer("main", changeTests, ({ message }) => server.errors.push(message));
  store.subscribe(({ file }, before) => renamer.follow(before.file, file));
  const named = () => renamer.flush().then(() => server.tests.map(({ steps }) => steps[0].timeOut.node));
  return { commands: createCommands("main", store), server, named };
}

test("the tests follow renames in order, and their undo and redo", async () => {
  const { commands, named } = open("hold", "other");
  commands.renameNode("hold", "pause");
  commands.renameNode("other", "hold");
  expect(await named()).toEqual(["pause", "hold"]);
  commands.undo();
  commands.undo();
  expect(await named()).toEqual(["hold", "other"]);
  commands.redo();
  expect(await named()).toEqual(["pause", "other"]);
});

test("a test that names a deleted node keeps that name while another node takes it and gives it up", async () => {
  const { commands, named } = open("hold", "other");
  commands.removeNodes(["hold"]);
  commands.renameNode("other", "hold");
  expect(await named()).toEqual(["hold", "hold"]);
  commands.undo();
  commands.undo();
  expect(await named()).toEqual(["hold", "other"]);
});

test("a rename that cannot be stored is reported, and made once it can be", async () => {
  const { commands, server, named } = open("hold");
  server.up = false;
  commands.renameNode("hold", "pause");
  expect(await named()).toEqual(["hold"]);
  expect(server.errors).toContain("offline");
  server.up = true;
  expect(await named()).toEqual(["pause"]);
});
