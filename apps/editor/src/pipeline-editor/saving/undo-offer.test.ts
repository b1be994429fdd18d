import { expect, test } from "vitest";
import { createDocumentStore, selectionOf } from "../draft/document-store.ts";
import { replaceWithUndoOffer, withdrawUndoOffer } from "./undo-offer.ts";

const named = (name) => ({ format: 1, name, nodes: [], edges: [] });

function replaced(replacement = () => named("theirs")) {
  const store = createDocumentStore(named("mine"));
  const shown = new Set();
  replaceWithUndoOffer(
    store,
    () => store.change({ file: replacement(store.getState().file) }),
    ({ action }) => {
      if (action) shown.add(action);
      return () => shown.delete(action);
    },
  );
  return { store, shown };
}

test("Undo brings back the draft that was replaced, whatever was selected since", () => {
  const { store, shown } = replaced();
  store.select(selectionOf(["a"]));
  [...shown][0].onClick();
  expect([store.getState().file.name, shown.size]).toEqual(["mine", 0]);
});

test.each([
  ["an edit", (store) => store.change({ file: named("edited") })],
  ["an undo", (store) => store.undo()],
  ["the editor's closing", withdrawUndoOffer],
])("the offer ends with %s", (_, act) => {
  const { store, shown } = replaced();
  act(store);
  expect(shown.size).toBe(0);
});

test("nothing is offered if the draft stayed as it was", () => {
  expect(replaced((file) => file).shown.size).toBe(0);
});
