import type { Json } from "@signalbox/model";
import { createStore, type StoreApi, useStore } from "zustand";
import type { Editor } from "../draft/editor.ts";
import { useEditor } from "../draft/hooks.ts";

/** What the user has chosen in the Explore and Tests tabs. It outlasts a visit to another tab. */
export interface Choices {
  /** What explored runs start with; unknown data if it is not set. */
  payload?: Json;
  effort?: number;
  /** The id of the selected outcome or finding. */
  story?: string;
  /** The name of the selected test. */
  test?: string;
}

const stores = new WeakMap<Editor, StoreApi<Choices>>();

export function useChoices(): [Choices, choose: (choices: Choices) => void] {
  const editor = useEditor();
  const store = stores.get(editor) ?? createStore<Choices>(() => ({}));
  stores.set(editor, store);
  return [useStore(store), store.setState];
}
