import type { SignalDeclaration } from "@signalbox/model";
import { create } from "zustand";

/** Declarations that are typed but not saved, by signal. They stand outside the side panel, whose forms come and go. */
export const useUnsavedSignals = create<ReadonlyMap<string, SignalDeclaration>>(() => new Map());

/** Undefined forgets it. */
export function keepUnsaved(name: string, declaration: SignalDeclaration | undefined): void {
  const unsaved = new Map(useUnsavedSignals.getState());
  if (declaration) unsaved.set(name, declaration);
  else unsaved.delete(name);
  useUnsavedSignals.setState(unsaved, true);
}
