import { CARD } from "./card-shape.ts";
import type { Point } from "./wiring.ts";

export interface CardBox extends Point {
  height: number;
}

/** How far a detour stays from the cards beside it, and above or below it. */
const SIDESTEP = 18;
const CLEARANCE = 22;
const RADIUS = 10;

/** A wire to the next column has nothing in its way. */
export const mayNeedDetour = (from: Point, to: Point): boolean => to.x < from.x || to.x - from.x > CARD.width;

/**
 * The height at which a wire runs if it leads back, or would pass behind a card: the nearest one that is free of
 * cards for its whole length. Undefined for a wire that can go straight.
 */
export function detourLane(from: Point, to: Point, cards: CardBox[]): number | undefined {
  const [left, right] = [Math.min(from.x, to.x), Math.max(from.x, to.x)];
  const between = cards.filter(({ x }) => x < right && x + CARD.width > left);
  const heightAt = (x: number) => from.y + ((to.y - from.y) * (x - from.x)) / (to.x - from.x);
  const isInTheWay = ({ x, y, height }: CardBox) => {
    const [enters, leaves] = [heightAt(x), heightAt(x + CARD.width)];
    return Math.max(enters, leaves) > y && Math.min(enters, leaves) < y + height;
  };
  if (to.x >= from.x && !between.some(isInTheWay)) return undefined;

  const lanes: number[] = [];
  let bottom = Number.NEGATIVE_INFINITY;
  for (const { y, height } of between.sort((one, other) => one.y - other.y)) {
    const gap = y - bottom;
    if (gap >= CLEARANCE) lanes.push(y - Math.min(CLEARANCE, gap / 2), bottom + Math.min(CLEARANCE, gap / 2));
    bottom = Math.max(bottom, y + height);
  }
  const length = (lane: number) => Math.abs(lane - from.y) + Math.abs(lane - to.y);
  return [...lanes, bottom + CLEARANCE].reduce((best, lane) => (length(lane) < length(best) ? lane : best));
}

/** For a wire that leads back while its card is still being dragged. */
export const laneAbove = (fromTop: number, toTop: number): number => Math.min(fromTop, toTop) - CLEARANCE;

/** Out of the pin, along the lane and into the other pin, with round corners. */
export function detourPath(from: Point, to: Point, lane: number): string {
  const [out, into] = [from.x + SIDESTEP, to.x - SIDESTEP];
  const points = [from, { x: out, y: from.y }, { x: out, y: lane }, { x: into, y: lane }, { x: into, y: to.y }, to];
  const near = (corner: Point, other: Point = corner) => {
    const share = Math.min(0.5, RADIUS / Math.hypot(other.x - corner.x, other.y - corner.y));
    return `${corner.x + (other.x - corner.x) * share} ${corner.y + (other.y - corner.y) * share}`;
  };
  const corners = points
    .slice(1, -1)
    .map(
      (corner, index) => `L${near(corner, points[index])}Q${corner.x} ${corner.y} ${near(corner, points[index + 2])}`,
    );
  return `M${from.x} ${from.y}${corners.join("")}L${to.x} ${to.y}`;
}
