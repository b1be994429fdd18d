import { useEffect, useEffectEvent } from "react";
import { CANVAS_ID } from "../add-node/places.ts";
import { isEnabled, useActionContext } from "./action.ts";
import { ACTIONS, perform } from "./actions.ts";
import { chordOf } from "./keys.ts";
import { pasteText, selectionText } from "./transfer.ts";

const BY_CHORD = new Map(
  Object.values(ACTIONS).flatMap((action) =>
    action.native ? [] : (action.keys ?? []).map((chord) => [chord, action] as const),
  ),
);

/** Places that have their own use for keys. */
const OWN_KEYS =
  'input, textarea, select, [contenteditable], [role="combobox"], [role="dialog"], [role="menu"], [role="listbox"]';

const isInField = () => Boolean(document.activeElement?.closest(OWN_KEYS));
/** The body has the focus when the control that had it is gone, such as a fix's button. */
const isOnCanvas = () => document.activeElement === document.body || document.activeElement?.id === CANVAS_ID;

/** Runs actions by their keys, and copies and pastes nodes, but never from inside a field. */
export function useShortcuts(): void {
  const context = useActionContext();
  const { editor, places } = context;

  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.defaultPrevented || event.isComposing || (event.target as Element).closest?.(OWN_KEYS)) return;
    const chord = chordOf(event);
    // The side panel's switches and buttons are fields too.
    if (!chord.startsWith("Mod") && document.activeElement?.closest("aside")) return;
    const action = BY_CHORD.get(chord);
    if (!action || (action.onCanvas && !isOnCanvas()) || !isEnabled(action, context)) return;
    event.preventDefault();
    perform(action, context, chord);
  });

  const onCopy = useEffectEvent((event: ClipboardEvent) => {
    const isTextSelected = !isOnCanvas() && getSelection()?.isCollapsed === false;
    const text = isInField() || isTextSelected ? undefined : selectionText(editor);
    if (text === undefined) return;
    event.preventDefault();
    event.clipboardData?.setData("text/plain", text);
    if (event.type === "cut") editor.commands.removeSelection();
  });

  const onPaste = useEffectEvent((event: ClipboardEvent) => {
    if (isInField() || editor.readOnly) return;
    event.preventDefault();
    pasteText(editor, event.clipboardData?.getData("text/plain") ?? "", places.underPointer());
  });

  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal };
    addEventListener("keydown", onKey, options);
    addEventListener("copy", onCopy, options);
    addEventListener("cut", onCopy, options);
    addEventListener("paste", onPaste, options);
    return () => listening.abort();
  }, []);
}
