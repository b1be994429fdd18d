/* On Signal nodes. A handler takes its signals one at a time, and a wait on the same name only watches. */
import { ownField } from "@signalbox/model";
import { parsed } from "../state/damage.ts";
import type { Handler, Message, Park, WaitPark, Watcher, Within } from "../state/formats.ts";
import {
  type Change,
  type EditedRun,
  edit,
  type Frozen,
  findFrame,
  loadFrames,
  type Reading,
  type Run,
  type Writing,
} from "../state/run.ts";
import { shortHash } from "../storage/keys.ts";
import type { SavedRow } from "../storage/tables.ts";
import type { ChoreOf } from "../waits/closing.ts";
import { deliver, recordEvent } from "../waits/deliver.ts";
import { editPark, type Parked, parkAt, pastWaitsOf, readyPark } from "../waits/parks.ts";
import { takersInRun } from "../waits/rows.ts";
import { boxes, isSessionTrigger, readSaved, removeSaved } from "./saved.ts";

/** The signal whose handler a branch belongs to. */
export const handlerOf = (within: Within | undefined): string | undefined =>
  within?.find((owner) => typeof owner === "string");

const watchersOf = (run: Run, signal: string) => ownField(run.state.handlers, signal)?.watchers ?? [];
export const handlerFor = (run: EditedRun, signal: string): Handler => ownField(run.state.handlers, signal) as Handler;

/** Whether handlers have signals to finish, apart from the one that the handler `own` is at. */
export function hasHandlerWork({ state }: Run, own?: string): boolean {
  return Object.entries(state.handlers ?? {}).some(
    ([signal, { hasWork, current }]) => hasWork || (current && signal !== own),
  );
}

/** Whether the handler of `signal` cannot finish before this branch does: it is the branch's own, or waits for that. */
export function waitsForBranch(run: Run, signal: string, within: Within | undefined): boolean {
  const own = handlerOf(within);
  const held = new Set(own === undefined ? [] : [own]);
  for (const other of held) for (const watcher of watchersOf(run, other)) if (watcher.within) held.add(watcher.within);
  return held.has(signal);
}

/** Has a run that is finishing handle the signals up to this one after all. */
export function handleBeforeFinishing({ state: { finishing } }: EditedRun, saved: string): void {
  if (finishing && saved > (finishing.lastSaved ?? "")) finishing.lastSaved = saved;
}

/** A Finish that fails leaves the session alive, and with it the signals that were kept for the next. */
export function lookAgainForSignals(run: EditedRun): void {
  for (const signal of run.version.handlers.keys()) {
    if (isSessionTrigger(run, signal)) handlerFor(run, signal).hasWork = true;
  }
}

/** Of the watchers that stand in `pages`, one to a row. A handler's sort by the signal that they watch. */
const watchersPrefix = ({ id }: Run, signal?: string) =>
  `${id}-*${signal === undefined ? "" : `${shortHash(signal)} `}`;

function addWatcher(run: EditedRun, signal: string, watcher: Watcher): void {
  const handler = handlerFor(run, signal);
  const { watchers = [], paged = 0 } = handler;
  const { saved, within } = watcher;
  // The snapshot must show which handlers wait for which.
  const isNews = within !== undefined && !watchers.some((other) => other.within === within && other.saved === saved);
  if (isNews || (paged === 0 && watchers.length < run.write.slice.rows)) handler.watchers = [...watchers, watcher];
  else {
    const id = `${watchersPrefix(run, signal)}${saved} ${run.write.newId()}`;
    run.write.table("pages").insert({ id, body: JSON.stringify(watcher) });
    handler.paged = paged + 1;
  }
}

/** For a run that will never go on. */
export function forgetPagedWatchers(run: Run): Change | undefined {
  if (!Object.values(run.state.handlers ?? {}).some(({ paged }) => paged)) return undefined;
  return (write) => {
    const edited = edit(write, run);
    for (const handler of Object.values(edited.state.handlers ?? {})) handler.paged = undefined;
    edited.addChore({ do: "remove", table: "pages", prefix: watchersPrefix(run) });
  };
}

/** The chore that lets the next slice of a run's waits watch a signal. */
export function watchSlice(read: Reading, run: Run, chore: ChoreOf<"watch">): Change {
  const { saved, signal, key, after, until } = chore;
  const row = read.table("saved").get(saved, run.id);
  if (!row) return () => {};
  const entries = takersInRun(read, run, { signal, key }, read.slice.rows, after, until);
  const message = readSaved(read, row);
  return (write) => {
    for (const entry of entries) watchHandler(write, entry, entry.index, message, saved);
    const last = entries[write.slice.rows - 1];
    if (last) edit(write, run).goOnLater({ ...chore, after: pastWaitsOf(run, last.number) });
  };
}

/** The wait is won now, but goes on only once the handler has finished with the signal, if that can come first. */
export function watchHandler(write: Writing, wait: Parked<WaitPark>, index: number, message: Message, saved: string) {
  const { run, park } = editPark(write, wait);
  const handler = handlerFor(run, message.signal);
  handler.hasWork = true;
  handleBeforeFinishing(run, saved);
  if (!waitsForBranch(run, message.signal, park.within)) {
    const watcher = { saved, frame: wait.frame.id, park: wait.number, within: handlerOf(park.within) };
    addWatcher(run, message.signal, watcher);
    park.held = (park.held ?? 0) + 1;
  }
  deliver(write, wait, index, { ...message, watched: true });
}

/**
 * For when no branch is in line. It retires one handler that has finished, or else starts the one whose signal is
 * oldest. The waits that a finished handler lets go thus move before the next signal is begun.
 */
export function turnToHandlers(read: Reading, run: Run): Change | undefined {
  for (const [signal, { handled }] of Object.entries(run.state.handlers ?? {}))
    if (handled !== undefined) return letPagedGo(read, run, signal, handled);
  const atWork = new Set(Object.values(run.root.parks).map((park) => handlerAt(run, park)));
  const idle = Object.entries(run.state.handlers ?? {}).filter(
    ([signal, { current, hasWork }]) => (current || hasWork) && !atWork.has(signal),
  );
  for (const [signal] of idle) read.table("saved").wantRange(boxes.handler(run, signal), 2);
  let next: { signal: string; row: SavedRow } | undefined;
  for (const [signal, { current }] of idle) {
    const row = oldestToHandle(read, run, signal);
    if (current || !row) return retire(read, run, signal, current, row);
    if (!next || row.id < next.row.id) next = { signal, row };
  }
  return next && begin(read, run, next.signal, next.row);
}

function oldestToHandle(read: Reading, run: Run, signal: string): SavedRow | undefined {
  const { finishing } = run.state;
  const [row] = read.table("saved").list(boxes.handler(run, signal), 1);
  return row && finishing && isSessionTrigger(run, signal) && row.id > (finishing.lastSaved ?? "") ? undefined : row;
}

/** The handler that a park keeps at work. A Join does not keep one that is watched, since it may await the watcher. */
function handlerAt(run: Run, { kind, within }: Frozen<Park>): string | undefined {
  const signal = handlerOf(within);
  if (signal === undefined || kind !== "join") return signal;
  return watchersOf(run, signal).length > 0 || ownField(run.state.handlers, signal)?.paged ? undefined : signal;
}

function letGo(read: Reading, run: Run, watchers: readonly Watcher[]): (write: Writing) => void {
  loadFrames(read, run, watchers);
  const waits = watchers.flatMap(({ frame, park }) => parkAt(run, findFrame(read, run, frame), park, "wait") ?? []);
  return (write) => {
    for (const wait of waits) {
      const { run: edited, park } = editPark(write, wait);
      park.held = (park.held ?? 1) - 1;
      if (park.settled && park.held === 0) readyPark(edited, wait);
    }
  };
}

export const isLettingGo = ({ state }: Run): boolean =>
  state.handlers !== undefined && Object.values(state.handlers).some(({ handled }) => handled !== undefined);

function letPagedGo(read: Reading, run: Run, signal: string, handled: string): Change {
  const rows = read
    .table("pages")
    .list({ prefix: watchersPrefix(run, signal), lock: run.id }, read.slice.rows)
    .map((row) => ({ id: row.id, ...parsed<Watcher>(row) }))
    .filter(({ saved }) => saved <= handled);
  const release = letGo(read, run, rows);
  return (write) => {
    const edited = edit(write, run);
    const handler = handlerFor(edited, signal);
    for (const { id } of rows) write.table("pages").remove(id);
    handler.paged = (handler.paged ?? 0) - rows.length || undefined;
    if (rows.length < write.slice.rows) handler.handled = undefined;
    else edited.tired = true;
    release(write);
  };
}

function retire(
  read: Reading,
  run: Run,
  signal: string,
  current: string | undefined,
  oldest: SavedRow | undefined,
): Change {
  // With the box empty, a watcher that is left waits for a signal that someone deleted.
  const isReleased = ({ saved }: { saved: string }) => !oldest || (current !== undefined && saved <= current);
  const release = letGo(read, run, watchersOf(run, signal).filter(isReleased));
  return (write) => {
    const edited = edit(write, run);
    const handler = handlerFor(edited, signal);
    if (oldest && oldest.id === current) removeSaved(write, oldest);
    for (const park of Object.values(edited.root.parks)) park.within = park.within?.filter((owner) => owner !== signal);
    handler.current = undefined;
    handler.hasWork = oldest || handler.paged ? true : undefined;
    if (handler.paged) handler.handled = oldest ? current : run.state.lastSaved;
    handler.watchers = handler.watchers?.filter((watcher) => !isReleased(watcher));
    release(write);
  };
}

function begin(read: Reading, run: Run, signal: string, row: SavedRow): Change {
  const message = readSaved(read, row);
  const nodes = run.version.handlers.get(signal) ?? [];
  return (write) => {
    const edited = edit(write, run);
    handlerFor(edited, signal).current = row.id;
    // Each signal from elsewhere is a fresh cause, as the end of a wait is.
    if (message.by.name !== run.id) edited.startAfresh();
    if (run.row.status === "waiting") edited.state.chain.hops = undefined;
    recordEvent(edited, { node: nodes[0] }, message);
    const outputs = edited.pack({ payload: message.payload, id: message.id });
    for (const node of nodes) edited.enqueue(run.root, { at: "node", node, within: [signal], outputs });
  };
}
