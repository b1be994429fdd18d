import { useReactFlow, useStoreApi } from "@xyflow/react";
import { useMemo } from "react";
import { CARD } from "../../graph/card-shape.ts";
import { snapped } from "../../graph/placement.ts";
import type { Point } from "../../graph/wiring.ts";
import { usePreferences } from "../draft/preferences.ts";

export const CANVAS_ID = "pipeline-canvas";
export const focusCanvas = (): void => document.getElementById(CANVAS_ID)?.focus({ preventScroll: true });

/** The pointer's place on the screen, while it is over the canvas. */
export const pointer: { at?: Point } = {};

export const pointOf = (event: MouseEvent | TouchEvent | React.MouseEvent): Point => {
  const { clientX = 0, clientY = 0 } = ("changedTouches" in event ? event.changedTouches[0] : event) ?? {};
  return { x: clientX, y: clientY };
};

/** The id of the element of this kind at a point of the screen, even below another. */
function idAt(selector: string, { x, y }: Point): string | undefined {
  const found = document.elementsFromPoint(x, y).flatMap((element) => element.closest<HTMLElement>(selector) ?? []);
  return found[0]?.dataset.id;
}
export const wireAt = (point: Point) => idAt('.react-flow__edge[data-id^="edge:"]', point);
export const cardAt = (point: Point) => idAt(".react-flow__node-card", point);

export function useCanvasPlaces() {
  const { screenToFlowPosition } = useReactFlow();
  const store = useStoreApi();
  return useMemo(() => {
    /** The corner of a card that is held at a point of the screen, `across` pixels along its header. */
    function held(screen: Point, across = CARD.width / 2): Point {
      const { x, y } = screenToFlowPosition(screen, { snapToGrid: false });
      const corner = { x: Math.round(x - across), y: Math.round(y - CARD.header / 2) };
      return usePreferences.getState().snap ? snapped(corner) : corner;
    }
    function middle(): Point {
      const { left = 0, top = 0, width = 0, height = 0 } = store.getState().domNode?.getBoundingClientRect() ?? {};
      return held({ x: left + width / 3, y: top + height / 3 });
    }
    return { held, middle, underPointer: (): Point => (pointer.at ? held(pointer.at, 0) : middle()) };
  }, [screenToFlowPosition, store]);
}
