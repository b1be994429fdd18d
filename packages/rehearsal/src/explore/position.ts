import { UNKNOWN_LENGTH } from "../unknown/symbols.ts";
import type { RehearsedEvent } from "./results.ts";
import type { State, Transition } from "./states.ts";
import type { Timer } from "./timers.ts";
import { Zone } from "./zone.ts";

/** A timer on one path: its clock in the zone, the transition that set it, and its place among those set then. */
interface Running {
  clock: number;
  depth: number;
  place: number;
}

/** The last transition of a path, and the clocks that fired in it. */
export interface Trail {
  from: Position;
  transition: Transition;
  fired: readonly number[];
  /** Those that were due too, and fire next. */
  late: readonly number[];
}

/** A state, and the times at which a path can have come to it. */
export interface Position {
  state: State;
  zone: Zone;
  /** One for each of the state's timers. */
  running: Running[];
  depth: number;
  trail?: Trail;
}

export const startingAt = (state: State): Position => ({ state, zone: Zone.start(), running: [], depth: 0 });

/** A way for time to pass: up to an event from outside, or until some timers fire. */
interface Passage {
  zone: Zone;
  fired: number[];
  late: number[];
  /** By index, in the order in which the engine would fire them. */
  timers: number[];
}

export function passages({ state, zone, running }: Position): Passage[] {
  const clocks = [...new Set(running.map(({ clock }) => clock))];
  const found: Passage[] = [];
  const beforeAny = zone.pass(clocks);
  if (beforeAny) found.push({ zone: beforeAny, fired: [], late: [], timers: [] });
  for (const clock of clocks) {
    const fired = clocks.filter((other) => zone.alwaysEqual(clock, other));
    const due =
      fired[0] === clock &&
      zone.pass(
        clocks.filter((other) => !fired.includes(other)),
        clock,
      );
    if (!due) continue;
    const timers = running.flatMap((one, index) =>
      fired.includes(one.clock) ? { ...one, ...(state.timers[index] as Timer), index } : [],
    );
    if (timers.some(({ kind }) => kind === "call")) continue;
    timers.sort((a, b) => a.runId.localeCompare(b.runId) || a.depth - b.depth || a.place - b.place);
    found.push({ zone: due, fired, late: [], timers: timers.map(({ index }) => index) });
    if (fired.length === 1) continue;
    // A server's timers fire a moment late, and so does all that they set. Then the one that was set first is alone.
    const oldest = timers.reduce((one, other) => (other.depth < one.depth ? other : one)).clock;
    const alone = timers.flatMap((one) => (one.clock === oldest ? one.index : []));
    found.push({ zone: due, fired: [oldest], late: fired.filter((other) => other !== oldest), timers: alone });
  }
  return found;
}

/** Where a transition to a live state leads. Timers of one length that are set together share a clock. */
export function follow(trail: Trail, zone: Zone, state: State): Position {
  const { from, transition } = trail;
  const depth = from.depth + 1;
  const sources: Parameters<Zone["rearranged"]>[0][number][] = [];
  const clocks = new Map<string, number>();
  const running = state.timers.map(({ length }, index): Running => {
    const origin = transition.timers[index] as number;
    const before = from.running[origin];
    const known = length !== UNKNOWN_LENGTH;
    const name = before ? `clock ${before.clock}` : known ? `length ${length}` : `timer ${index}`;
    const span = known ? { least: length, most: length } : { least: 0, most: Number.POSITIVE_INFINITY };
    if (!clocks.has(name)) clocks.set(name, sources.push(before?.clock ?? span));
    return { depth, place: -origin, ...before, clock: clocks.get(name) as number };
  });
  return { state, zone: zone.rearranged(sources), running, depth, trail };
}

/** Zones can be compared only if their clocks stand for the same timers, and fire them in the same order. */
export const layoutOf = ({ running }: Position): string =>
  running
    .map(({ clock, place }, index) => ({ clock, place, index }))
    .sort((a, b) => a.clock - b.clock || a.place - b.place)
    .map(({ clock, index }) => `${clock}:${index}`)
    .join();

export function trailsTo(last: Trail | undefined): Trail[] {
  const trails: Trail[] = [];
  for (let trail = last; trail; trail = trail.from.trail) trails.push(trail);
  return trails.reverse();
}

/** A path's events, each at the earliest time that keeps them in this order. */
export function eventsOf(last: Trail | undefined): RehearsedEvent[] {
  const trails = trailsTo(last);
  /** Each says that the transition `later` is at least `gap` after the transition `earlier`. */
  const rules: [later: number, earlier: number, gap: number][] = [];
  for (const [index, { from, fired, late }] of trails.entries()) {
    if (index > 0) rules.push([index, index - 1, 0]);
    for (const [timer, { clock, depth }] of from.running.entries()) {
      const { length } = from.state.timers[timer] as Timer;
      if (length === UNKNOWN_LENGTH) continue;
      if (fired.includes(clock)) rules.push([index, depth - 1, length], [depth - 1, index, -length]);
      else rules.push([depth - 1, index, (late.includes(clock) ? 0 : 1) - length]);
    }
  }
  const times = trails.map(() => 0);
  // The zones have shown that the rules can be met, so this comes to rest.
  for (let moved = true; moved; ) {
    moved = false;
    for (const [later, earlier, gap] of rules) {
      const least = (times[earlier] as number) + gap;
      if (least <= (times[later] as number)) continue;
      times[later] = least;
      moved = true;
    }
  }
  return trails.flatMap(({ transition: { events }, late }, index) => {
    // A signal that comes early must not have expired, nor come before what made it possible: it comes just in time.
    const at = times[index] as number;
    const isTimer = events.at(-1)?.actions.length === 0;
    const justBefore = isTimer ? Math.max(at - 1, times[index - 1] ?? 0) : at;
    return events.map((event, place) =>
      place < events.length - 1 ? { ...event, at: justBefore } : { ...event, at, isAhead: late.length > 0 },
    );
  });
}
