import { isSameJson, type Json } from "@signalbox/model";
import { useState } from "react";

/**
 * What is being typed, which can say more than the value that it stands for: `1.` is 1, and a row may have no name
 * yet. It is kept until the value changes in some other way, such as by an undo.
 */
export function useDraft<Value extends Json | undefined, Draft>(
  value: Value,
  onChange: (value: Value) => void,
  write: (value: Value, replaced?: Draft) => Draft,
  read: (draft: Draft) => Value,
): [Draft, (draft: Draft) => void] {
  const [held, hold] = useState(() => ({ value, draft: write(value) }));
  let { draft } = held;
  if (!isSameJson(held.value, value)) {
    draft = write(value, draft);
    hold({ value, draft });
  }
  const edit = (next: Draft) => {
    const nextValue = read(next);
    hold({ value: nextValue, draft: next });
    if (!isSameJson(nextValue, value)) onChange(nextValue);
  };
  return [draft, edit];
}
