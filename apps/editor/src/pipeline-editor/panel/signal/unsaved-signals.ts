import type { PipelineFile, SignalDeclaration } from "@signalbox/model";
import { signalUses } from "@signalbox/nodes";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import { signedInName } from "../../../api/queries.ts";
import { registry } from "../../../graph/registry.ts";

interface UnsavedSignal {
  declaration: SignalDeclaration;
  /** The server's revision when the form was begun, or 0 if the signal was new. */
  revision: number;
}

const STORAGE_KEY = "signalbox-unsaved-signals";

/** Declarations that are typed but not saved, by author and signal. The browser keeps them, since forms and pages come and go. */
const useStored = create<{ entries: [string, UnsavedSignal][] }>()(
  persist(() => ({ entries: [] as [string, UnsavedSignal][] }), { name: STORAGE_KEY }),
);
// Or this tab's next write would drop what another has kept.
addEventListener("storage", ({ key }) => key === STORAGE_KEY && useStored.persist.rehydrate());

const keyOf = (name: string) => JSON.stringify([signedInName(), name]);

export const unsavedSignal = (name: string): UnsavedSignal | undefined =>
  useStored.getState().entries.find(([key]) => key === keyOf(name))?.[1];

export const useUnsavedSignal = (name: string): UnsavedSignal | undefined => useStored(() => unsavedSignal(name));

/** The file's first use of a signal whose form is unsaved. */
export function useUnsavedUse(file: PipelineFile) {
  const { entries } = useStored();
  return entries.length > 0 ? signalUses(file, registry).find(({ signal }) => unsavedSignal(signal)) : undefined;
}

/** Undefined forgets it. */
export function keepUnsaved(name: string, unsaved: UnsavedSignal | undefined): void {
  const others = useStored.getState().entries.filter(([key]) => key !== keyOf(name));
  useStored.setState({ entries: unsaved ? [...others, [keyOf(name), unsaved]] : others });
}
