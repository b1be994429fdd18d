import type { DragEvent, ReactNode } from "react";
import { useInsertTarget } from "../../../expressions/contexts.ts";
import { carriesPath, droppedPath, reference } from "../../../expressions/insertion.ts";

interface ReferenceTargetProps {
  active: boolean;
  onReference(reference: string): void;
  children: ReactNode;
}

/** Lets the data picker fill a control that has no text to insert into, such as a number or a switch. */
export function ReferenceTarget({ active, onReference, children }: ReferenceTargetProps) {
  const onFocus = useInsertTarget((path) => onReference(reference(path)));
  function onDragOver(event: DragEvent) {
    if (carriesPath(event.dataTransfer)) event.preventDefault();
  }
  function onDrop(event: DragEvent) {
    const path = droppedPath(event.dataTransfer);
    if (!path) return;
    event.preventDefault();
    onReference(reference(path));
  }
  return <div {...(active && { onFocus, onDragOver, onDrop })}>{children}</div>;
}
