import { getViewportForBounds, type Rect, type Viewport } from "@xyflow/react";
import type { CanvasNode } from "./flow-elements.ts";

/** At `readable`, the smallest text on a card is 11 pixels high. */
export const ZOOM = { min: 0.02, max: 2, readable: 0.85, far: 0.35, wiresVanish: 0.08 } as const;
const MARGIN = 24;
const TIGHT_MARGIN = 12;
/** The toolbar lies along the foot of the canvas. */
const FOOT = 24;

export const rectOf = ({ position, width = 0, height = 0 }: CanvasNode): Rect => ({ ...position, width, height });

export function boundsOf(nodes: CanvasNode[], also: Rect[] = []): Rect {
  const rects = [...nodes.map(rectOf), ...also];
  const [x, y] = [Math.min(...rects.map((rect) => rect.x)), Math.min(...rects.map((rect) => rect.y))];
  const right = Math.max(...rects.map((rect) => rect.x + rect.width));
  const bottom = Math.max(...rects.map((rect) => rect.y + rect.height));
  return { x, y, width: right - x, height: bottom - y };
}

type Size = Pick<Rect, "width" | "height">;

export function fittingViewport(nodes: CanvasNode[], { width, height }: Size, ...also: Rect[]): Viewport {
  if (nodes.length === 0) return { x: MARGIN, y: height / 4, zoom: 1 };
  return getViewportForBounds(boundsOf(nodes, also), width, height - FOOT, ZOOM.min, 1, `${MARGIN}px`);
}

/** The least move that brings a rectangle into view. */
function viewportShowing(rect: Rect, { x, y, zoom }: Viewport, { width, height }: Size): Viewport {
  const along = (offset: number, start: number, length: number, room: number) =>
    Math.max(MARGIN - start * zoom, Math.min(offset, room - MARGIN - (start + length) * zoom));
  return { x: along(x, rect.x, rect.width, width), y: along(y, rect.y, rect.height, height - FOOT), zoom };
}

/** Brings a rectangle into view. A graph that is still readable whole is zoomed out, not pushed out at the other side. */
export function viewportRevealing(rect: Rect, nodes: CanvasNode[], now: Viewport, size: Size): Viewport {
  const moved = viewportShowing(rect, now, size);
  if (moved.x === now.x && moved.y === now.y) return now;
  const whole = fittingViewport(nodes, size, rect);
  return whole.zoom >= ZOOM.readable && whole.zoom <= now.zoom ? whole : moved;
}

/** A group of nodes in the middle, at `zoom` or as far out as it needs. Undefined if its cards would lose their text. */
function viewportAround(group: CanvasNode[], { width, height }: Size, zoom: number): Viewport | undefined {
  const around = getViewportForBounds(boundsOf(group), width, height, ZOOM.min, zoom, `${TIGHT_MARGIN}px`);
  return around.zoom >= ZOOM.far ? around : undefined;
}

/**
 * All of the graph if it can be read so; else the first of the `wanted` groups that can be shown whole; else the graph's
 * beginning, moved as far as `focus` needs.
 */
export function openingViewport(
  nodes: CanvasNode[],
  size: Size,
  focus?: CanvasNode,
  least: number = ZOOM.readable,
  wanted: CanvasNode[][] = [],
): Viewport {
  const fitting = fittingViewport(nodes, size);
  if (fitting.zoom >= least) return fitting;
  const bounds = boundsOf(nodes);
  const along = (start: number, length: number, room: number) =>
    Math.max(MARGIN, (room - length * least) / 2) - start * least;
  const beginning = {
    x: along(bounds.x, bounds.width, size.width),
    y: along(bounds.y, bounds.height, size.height),
    zoom: least,
  };
  for (const group of wanted.filter(({ length }) => length > 0)) {
    if (fittingViewport(group, size).zoom >= least) return viewportShowing(boundsOf(group), beginning, size);
    const around = viewportAround(group, size, least);
    if (around) return around;
  }
  const shown = focus ?? nodes.find(({ type }) => type === "card");
  return shown ? viewportShowing(rectOf(shown), beginning, size) : beginning;
}
