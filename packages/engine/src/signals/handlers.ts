import { type Json, ownField } from "@signalbox/model";
import type { LoadedRun } from "../runs/loaded-run.ts";
import { type Parked, readyPark } from "../runs/parks.ts";
import type { Handler, Message, Park, Under, WaitPark } from "../runs/state.ts";
import type { SavedRow } from "../storage/tables.ts";
import { deliver, recordEvent } from "./deliver.ts";
import { boxes, isSessionTrigger, readSaved, removeSaved } from "./mail.ts";

/** The signal whose handler a branch belongs to. */
export const handlerOf = (under: Under | undefined): string | undefined =>
  under?.find((owner) => typeof owner === "string");

export const handlerFor = (run: LoadedRun, signal: string): Handler => ownField(run.state.handlers, signal) as Handler;

/** Whether handlers have signals to finish, apart from the one that the handler `own` is at. */
export function hasHandlerWork({ state }: LoadedRun, own?: string): boolean {
  return Object.entries(state.handlers ?? {}).some(
    ([signal, { hasWork, current }]) => hasWork || (current && signal !== own),
  );
}

/** Whether the handler of `signal` cannot finish before this branch does: it is the branch's own, or waits for that. */
export function waitsForBranch(run: LoadedRun, signal: string, under: Under | undefined): boolean {
  const own = handlerOf(under);
  const held = new Set(own === undefined ? [] : [own]);
  for (const other of held)
    for (const { within } of handlerFor(run, other).watchers ?? []) if (within) held.add(within);
  return held.has(signal);
}

/** Has a run that is finishing handle the signals up to this one after all. */
export function handleBeforeFinishing({ state: { finishing } }: LoadedRun, saved: string): void {
  if (finishing && saved > (finishing.lastMail ?? "")) finishing.lastMail = saved;
}

/** A Finish that fails leaves the session alive, and with it the signals that were kept for the next. */
export function lookAgainForSignals(run: LoadedRun): void {
  for (const signal of run.version.handlers.keys())
    if (isSessionTrigger(run, signal)) handlerFor(run, signal).hasWork = true;
}

function oldestToHandle(run: LoadedRun, signal: string): SavedRow | undefined {
  const { finishing } = run.state;
  const [row] = run.batch.saved.list(boxes.handler(run, signal), 1);
  return row && finishing && isSessionTrigger(run, signal) && row.id > (finishing.lastMail ?? "") ? undefined : row;
}

/** The wait is won now, but goes on only once the handler has finished with the signal, if that can come first. */
export function watchHandler(
  wait: Parked<WaitPark>,
  index: number,
  message: Message & { payload: Json },
  saved: string,
) {
  const { run, frame, number, park } = wait;
  const handler = handlerFor(run, message.signal);
  handler.hasWork = true;
  handleBeforeFinishing(run, saved);
  if (!waitsForBranch(run, message.signal, park.under)) {
    handler.watchers = [...(handler.watchers ?? []), { saved, frame, park: number, within: handlerOf(park.under) }];
    park.held = (park.held ?? 0) + 1;
  }
  deliver(wait, index, { ...message, watched: true });
}

/**
 * Called when no branch is in line. It retires one handler that has finished, or else starts the one whose signal is
 * oldest. The waits that a finished handler lets go thus move before the next signal is begun.
 */
export function turnToHandlers(run: LoadedRun): boolean {
  const { batch, state } = run;
  const atWork = new Set(Object.values(state.root.parks).map((park) => handlerAt(run, park)));
  const idle = Object.entries(state.handlers ?? {}).filter(
    ([signal, { current, hasWork }]) => (current || hasWork) && !atWork.has(signal),
  );
  for (const [signal] of idle) batch.saved.wantRange(boxes.handler(run, signal), 2);
  let next: { signal: string; row: SavedRow } | undefined;
  for (const [signal, handler] of idle) {
    const row = oldestToHandle(run, signal);
    if (handler.current || !row) {
      retire(run, signal, row);
      return true;
    }
    if (!next || row.id < next.row.id) next = { signal, row };
  }
  if (next) begin(run, next.signal, next.row);
  return next !== undefined;
}

/** The handler that a park keeps at work. A Join does not keep one that is watched, since it may await the watcher. */
function handlerAt(run: LoadedRun, { kind, under }: Park): string | undefined {
  const signal = handlerOf(under);
  return signal !== undefined && kind === "join" && handlerFor(run, signal).watchers?.length ? undefined : signal;
}

function retire(run: LoadedRun, signal: string, oldest: SavedRow | undefined): void {
  const handler = handlerFor(run, signal);
  const { current, watchers = [] } = handler;
  // With the box empty, a watcher that is left waits for a signal that someone deleted.
  const released = watchers.filter(({ saved }) => !oldest || (current !== undefined && saved <= current));
  const parks = released.map(({ frame, park: number }) => ({
    run,
    frame,
    number,
    park: run.findFrame(frame)?.parks[number],
  }));
  if (oldest && oldest.id === current) removeSaved(run.batch, oldest);
  for (const park of Object.values(run.state.root.parks)) park.under = park.under?.filter((owner) => owner !== signal);
  handler.current = undefined;
  handler.hasWork = oldest ? true : undefined;
  handler.watchers = watchers.filter((watcher) => !released.includes(watcher));
  for (const { park, ...place } of parks) {
    if (park?.kind !== "wait") continue;
    park.held = (park.held ?? 1) - 1;
    if (park.settled && park.held === 0) readyPark({ ...place, park });
  }
  run.touch();
}

function begin(run: LoadedRun, signal: string, row: SavedRow): void {
  const message = readSaved(run.batch, row);
  const nodes = run.version.handlers.get(signal) ?? [];
  handlerFor(run, signal).current = row.id;
  // Each signal from elsewhere is a fresh cause, as the end of a wait is.
  if (message.by.name !== run.id) run.state.steps = 0;
  recordEvent(run, { node: nodes[0] }, message);
  const outputs = run.values.pack({ payload: message.payload, id: message.id });
  for (const node of nodes) run.enqueue({ at: "node", node, under: [signal], outputs });
}
