import { useState } from "react";
import { commitsOnLeaving } from "../../../expression-field/row-parts.tsx";
import { Input } from "../../../ui/input.tsx";

/** Gives the reason if the name is refused, or else a promise for when the rename is over. */
export type OnRename = (name: string) => string | Promise<unknown> | undefined;

/** A rename rewrites every reference, so unlike other fields it waits for Enter or for the focus to leave. */
export function useNameInput(name: string, onRename: OnRename, placeholder?: string) {
  const [typed, setTyped] = useState<{ text: string; refusal?: string; isSent?: boolean }>();

  function commit() {
    if (!typed || typed.isSent) return;
    const outcome = typed.text.trim() === name ? undefined : onRename(typed.text.trim());
    if (typeof outcome === "string") return setTyped({ ...typed, refusal: outcome });
    const sent = outcome && { text: typed.text, isSent: true };
    setTyped(sent);
    void outcome?.then(() => setTyped((latest) => (latest === sent ? undefined : latest)));
  }

  return {
    error: typed?.refusal && <span role="alert">{`${typed.refusal} It is still “${name || placeholder}”.`}</span>,
    input: (
      <Input
        spellCheck={false}
        placeholder={placeholder}
        value={typed?.text ?? name}
        onChange={({ target }) => setTyped({ text: target.value })}
        {...commitsOnLeaving(commit, typed && (() => setTyped(undefined)))}
      />
    ),
  };
}
