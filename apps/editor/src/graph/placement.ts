import type { Declarations, PipelineFile } from "@signalbox/model";
import { CARD, cardShape } from "./card-shape.ts";
import { nodesById, type Point } from "./wiring.ts";

export const GRID = 16;
export const COLUMN_GAP = 64;
export const ROW_GAP = 32;
export const COLUMN = CARD.width + COLUMN_GAP;
/** The room kept for a card that is new, and will gain pins as it is filled in. */
const NEW_CARD_HEIGHT = 160;
const NO_DECLARATIONS: Declarations = { signals: new Map(), models: new Map() };

// Adding zero turns -0 into 0.
export const snapped = ({ x, y }: Point): Point => ({
  x: Math.round(x / GRID) * GRID + 0,
  y: Math.round(y / GRID) * GRID + 0,
});

/** The first place at or below `wanted` where a new card covers no other. */
export function freeSpot(file: PipelineFile, wanted: Point, declarations = NO_DECLARATIONS): Point {
  const spot = snapped(wanted);
  const inColumn = file.nodes
    .flatMap((node) =>
      node.position && Math.abs(node.position.x - spot.x) < CARD.width ? [{ node, ...node.position }] : [],
    )
    .sort((one, other) => one.y - other.y);
  for (const { node, y } of inColumn) {
    if (y >= spot.y + NEW_CARD_HEIGHT) break;
    spot.y = Math.max(spot.y, y + cardShape(node, declarations).height + ROW_GAP);
  }
  return snapped(spot);
}

/** Where a node goes that follows another. */
export function spotAfter(file: PipelineFile, id: string, declarations?: Declarations): Point {
  const { x, y } = nodesById(file).get(id)?.position ?? { x: 0, y: 0 };
  return freeSpot(file, { x: x + COLUMN, y }, declarations);
}
