import type { ToastOptions } from "../../ui/toast.tsx";
import type { DocumentStore } from "../draft/document-store.ts";

const offers = new WeakMap<DocumentStore, () => void>();

/** Takes back the offer, for when the editor closes. */
export const withdrawUndoOffer = (store: DocumentStore): void => offers.get(store)?.();

/**
 * Replaces the draft, and says so in a toast with Undo. The toast goes with the next change, since Undo would then
 * take back that one. `announce` shows the toast, and gives the function that dismisses it.
 */
export function replaceWithUndoOffer(
  store: DocumentStore,
  replace: () => void,
  announce: (options: ToastOptions) => () => void,
): void {
  const replaced = store.getState().file;
  replace();
  const { file } = store.getState();
  if (file === replaced) return void announce({});
  const dismiss = announce({ action: { label: "Undo", onClick: store.undo } });
  const unsubscribe = store.subscribe((state) => state.file !== file && withdrawUndoOffer(store));
  offers.set(store, () => {
    offers.delete(store);
    unsubscribe();
    dismiss();
  });
}
