import type { MouseEvent } from "react";

/** When a wait ends, the next one's button slides under the pointer. A double click must not press that too. */
export const firstClickOnly = (action: () => void) => (event: MouseEvent) => {
  if (event.detail <= 1) action();
};
