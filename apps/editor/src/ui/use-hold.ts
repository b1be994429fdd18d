import { type DOMAttributes, useEffect, useLayoutEffect, useRef, useState } from "react";
import { freshRows, type HeldRow, rowsInPlace } from "./held-rows.ts";

export type HoldArea = Pick<DOMAttributes<Element>, "onPointerOver" | "onPointerLeave" | "onFocus" | "onBlur">;

export interface Hold {
  /** Whether the pointer or the keyboard's focus is in the area. */
  held: boolean;
  /** Props for each element that is part of it. */
  area: HoldArea;
}

/** A finger leaves the area between two taps. */
const HELD_AFTER_A_TAP = 3000;

/** Whether people press with a finger here, which gives no warning before it lands. */
export function useTouch(): boolean {
  const [touch, setTouch] = useState(() => matchMedia("(pointer: coarse)").matches);
  useEffect(() => {
    const note = ({ pointerType }: PointerEvent) => pointerType === "touch" && setTouch(true);
    addEventListener("pointerdown", note);
    return () => removeEventListener("pointerdown", note);
  }, []);
  return touch;
}

/** Tells when someone may be about to press a button, so that no other must take its place. */
export function useHold(): Hold {
  const [pointed, setPointed] = useState<Element>();
  const [focused, setFocused] = useState<Element>();
  const [liftedAt, setLiftedAt] = useState<number>();
  useEffect(() => {
    const timer = liftedAt && setTimeout(() => setLiftedAt(undefined), HELD_AFTER_A_TAP);
    return () => clearTimeout(timer);
  }, [liftedAt]);
  return {
    // No event tells of an element that was removed or disabled.
    held: liftedAt !== undefined || pointed?.isConnected === true || focused === document.activeElement,
    area: {
      // React also brings the events of a dialog that was opened from the area.
      onPointerOver: ({ currentTarget, target }) =>
        setPointed(currentTarget.contains(target as Node) ? currentTarget : undefined),
      onPointerLeave({ pointerType }) {
        setPointed(undefined);
        if (pointerType === "touch") setLiftedAt(Date.now());
      },
      onFocus: ({ currentTarget, target }) =>
        setFocused(currentTarget.contains(target) && target.matches(":focus-visible") ? target : undefined),
      onBlur: ({ currentTarget, relatedTarget }) =>
        setFocused(relatedTarget && currentTarget.contains(relatedTarget) ? relatedTarget : undefined),
    },
  };
}

interface HeldRowsOptions<Row> {
  held: boolean;
  keyOf(row: Row): string;
  /** Names the list. Another, such as the result of a search, is shown at once. */
  list?: string;
  /** False if new rows would push down something else that is held. */
  grows?: boolean;
}

/** The rows of a live list, which keep their places while it is held, even those that have left it. */
export function useHeldRows<Row>(
  rows: readonly Row[],
  { held, keyOf, list, grows = true }: HeldRowsOptions<Row>,
): HeldRow<Row>[] {
  const drawn = useRef<{ list?: string; rows: HeldRow<Row>[] }>(undefined);
  const { current: before } = drawn;
  const result =
    held && before && before.list === list ? rowsInPlace(before.rows, rows, keyOf, grows) : freshRows(rows);
  useLayoutEffect(() => {
    drawn.current = { list, rows: result };
  });
  return result;
}
