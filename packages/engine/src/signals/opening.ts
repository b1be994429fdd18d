/*
 * Waits and calls that stand in pages: those that a failed run has set aside, and those of a wait that is too wide to
 * open in one batch. Opening one is as if it opened now, but for what came too late for its deadline.
 */

import type { Arrival, Subscription } from "@signalbox/nodes";
import { OVERTIME } from "../batch/batch.ts";
import { wasCutOff } from "../state/call.ts";
import { parsed } from "../state/damage.ts";
import { isUnderWay, noteDoubt } from "../state/doubt.ts";
import type { CallBody, Chore, PageToOpen, WaitPark } from "../state/formats.ts";
import { isReadable, readGathered } from "../state/gathered.ts";
import { insertCall, JOB_TIMERS, removeCall } from "../state/jobs.ts";
import {
  type Change,
  type EditedRun,
  edit,
  type Frozen,
  findFrame,
  framesAround,
  loadFrames,
  type Reading,
  type Run,
  type Transition,
} from "../state/run.ts";
import { atOnce } from "../storage/keys.ts";
import type { BodyRow, CallRow, WaitRow } from "../storage/tables.ts";
import { dropCall } from "../waits/closing.ts";
import { settle, timeOut } from "../waits/deliver.ts";
import { editPark, isOpenWait, type Parked, parkAt, partsPrefix, readPartId } from "../waits/parks.ts";
import { countParked, recount, subscribe, waitBody } from "../waits/rows.ts";
import { findEarlier, type Seeker, takeEarlier, wantEarlier } from "./earlier.ts";

/** Each Undo branch has its own, since several may have failed. */
function pagesPrefix(run: Run): string {
  const effect = run.state.undoRow;
  return effect ? `${run.id}-^${effect.slice(run.id.length)}~` : `${run.id}-~`;
}

type Entry = [number, Subscription];

/** A long list of keys is written in one commit, so an entry that only has the next index and another key is stored as that key. */
function shortForm(entry: Entry, place: number, all: Entry[]): Entry | string {
  const [before, one] = [all[place - 1], entry[1]];
  const follows =
    before?.[0] === entry[0] - 1 && "signal" in before[1] && "signal" in one && before[1].signal === one.signal;
  return (follows && one.key) || entry;
}

function pageIn(row: BodyRow): PageToOpen {
  const page = parsed<PageToOpen>(row);
  for (const { subscriptions } of page.waits) {
    for (const [place, key] of (subscriptions as (Entry | string)[]).entries()) {
      const before = subscriptions[place - 1];
      if (before && typeof key === "string") subscriptions[place] = [before[0] + 1, { ...before[1], key }];
    }
  }
  return page;
}

export function addPage(run: EditedRun, { waits, calls }: PageToOpen, goesFirst = false): void {
  const short = waits.map((wait) => ({ ...wait, subscriptions: wait.subscriptions.map(shortForm) }));
  const body = JSON.stringify({ waits: short, calls });
  run.write.table("pages").insert({ id: pagesPrefix(run) + (goesFirst ? "!" : "") + run.write.newId(), body });
  run.write.spend(0, body.length);
}

/** Puts one wait's subscriptions in pages of a slice each. */
export function addPagesOf(run: EditedRun, wait: PageToOpen["waits"][number]): void {
  const { rows } = run.write.slice;
  for (let from = 0; from === 0 || from < wait.subscriptions.length; from += rows)
    addPage(run, { waits: [{ ...wait, subscriptions: wait.subscriptions.slice(from, from + rows) }], calls: [] });
}

/** Leaves these waits, which are counted already, for the next batch to open before any others. */
export function openLater(run: EditedRun, waits: PageToOpen["waits"]): void {
  addPage(run, { waits: waits.map((wait) => ({ ...wait, countAt: undefined })), calls: [] }, true);
  const { chores = [] } = run.state;
  const noting = chores.findIndex((chore) => chore.do === "note-retried");
  run.state.chores = chores.toSpliced(noting < 0 ? chores.length : noting, 0, { do: "open" });
  run.tired = true;
}

/** A wait is counted with its first rows, which are not these if it is the one numbered `goesOn`. */
function pageOf(waitRows: WaitRow[], callRows: CallRow[], goesOn?: number): PageToOpen {
  const waits: PageToOpen["waits"] = [];
  for (const row of waitRows) {
    const { number: park, index } = readPartId(row.id);
    const { frame, node, run, signal, key = null, edition } = waitBody(row);
    if (waits.at(-1)?.park !== park)
      waits.push({ frame, park, edition, subscriptions: [], countAt: park === goesOn ? undefined : node });
    if (row.kind === "signal" || row.kind === "run")
      waits.at(-1)?.subscriptions.push([index, run ? { run } : { signal: signal as string, key }]);
  }
  const calls = callRows.map((row) => {
    const body = parsed<CallBody>(row);
    // The timer puts a job back on its queue.
    const lane = body.job ? JOB_TIMERS : row.lane;
    return { id: row.id, lane, body: { ...body, uncertain: body.uncertain || row.leased > 0 } };
  });
  return { waits, calls };
}

/** Takes a slice of a failing run's waits and calls out of the tables, while it has any. Its parks stay as they are. */
export function setAside(read: Reading, run: Run): Change | undefined {
  const own = { prefix: `${run.id}-`, lock: run.id };
  const { rows } = read.slice;
  read.table("calls").wantRange(own, rows);
  let waits = read.table("waits").list(own, rows);
  const calls = read.table("calls").list(own, rows);
  const last = waits.at(-1);
  // The entries of a race stay together, since the earliest of all that came for them is to win.
  if (last && waits.length === rows && !waitBody(last).shared) {
    const prefix = partsPrefix(run, readPartId(last.id).number);
    waits = [...waits, ...read.table("waits").list({ prefix, after: last.id, lock: run.id })];
  }
  if (waits.length + calls.length === 0) return undefined;
  const page = pageOf(waits, calls, run.state.ending?.lastPark);
  const places = [
    ...page.calls.flatMap(({ id, body }) => (body.uncertain ? { frame: body.frame, park: readPartId(id).number } : [])),
    ...page.waits.filter(({ subscriptions }) => subscriptions.some(([, one]) => "run" in one)),
  ];
  loadFrames(read, run, places);
  const inDoubt = places.flatMap((place) => {
    const frame = findFrame(read, run, place.frame);
    const park = frame?.parks[place.park];
    return frame && park && isUnderWay(park) ? { frame, park } : [];
  });
  return (write) => {
    const edited = edit(write, run);
    addPage(edited, page);
    for (const { frame, park } of inDoubt) noteDoubt(edited, frame, park);
    for (const { id } of waits) write.table("waits").remove(id);
    for (const row of calls) removeCall(write, row);
    for (const { id } of calls) dropCall(edited, id);
    for (const { countAt } of page.waits) if (countAt !== undefined) countParked(edited, countAt, -1);
    Object.assign(edited.state.ending ?? {}, { lastPark: page.waits.at(-1)?.park });
    edited.tired = Math.max(waits.length, calls.length) >= rows;
  };
}

/** The time from which a wait would have taken nothing: its deadline, or the end of a wait whose side branch it is in. */
function closedFrom({ frame, park }: Parked<WaitPark>): number {
  const ends = (park.within ?? []).map((number) => {
    if (typeof number === "string") return null;
    const owner = framesAround(frame).find(({ parks }) => parks[number])?.parks[number];
    // Within one millisecond there is no telling which came first.
    return owner?.kind !== "wait" ? 0 : owner.settled ? (owner.endedAt ?? 0) : owner.deadline;
  });
  return Math.min(...[park.deadline, ...ends].map((time) => time ?? Number.POSITIVE_INFINITY));
}

function seekerOf(read: Reading, wait: Parked<WaitPark>, after: string | undefined): Seeker {
  const { run, number, park } = wait;
  const had = () => {
    // What is too large to read will fail the wait whatever else it takes.
    const arrivals = isReadable(park.arrivals) ? readGathered(read, run, number, park.arrivals) : [];
    return (arrivals as (Arrival | undefined)[]).flatMap((arrival) => (arrival && "signal" in arrival ? arrival : []));
  };
  const { node, within, catching = false, needs } = park;
  return { run, node, within, catching, first: needs === 1, until: closedFrom(wait), after, had };
}

function findWait(read: Reading, run: Run, { frame, park }: PageToOpen["waits"][number]) {
  const wait = parkAt(run, findFrame(read, run, frame), park, "wait");
  return wait && isOpenWait(wait.park) ? wait : undefined;
}

/** Opens the waits of a page one after the other, in the order in which they first opened. */
export function openWaits(run: Run, waits: PageToOpen["waits"], index = 0): Transition {
  return (read) => {
    const entry = waits[index];
    if (!entry) return undefined;
    if (index > 0 && read.isPast(OVERTIME)) return (write) => openLater(edit(write, run), waits.slice(index));
    const wait = findWait(read, run, entry);
    // A run that is ending takes nothing, and closes or sets aside the rows again.
    const isCurrent = wait?.park.edition === entry.edition;
    const findings =
      wait && isCurrent && run.reachable
        ? findEarlier(read, seekerOf(read, wait, entry.after), entry.subscriptions)
        : undefined;
    return (write) => {
      if (wait) recount(edit(write, run), wait);
      if (wait && isCurrent) {
        const { run: edited, park } = editPark(write, wait);
        const left = findings ? takeEarlier(write, wait, findings) : entry.subscriptions;
        if (findings?.rest && !park.settled)
          return openLater(edited, [{ ...entry, ...findings.rest, subscriptions: left }, ...waits.slice(index + 1)]);
        // A move has left it nothing to wait for.
        if (park.needs === 0 && !park.settled) settle(write, wait);
        const isOverdue = park.deadline !== null && park.deadline <= write.now;
        if (park.settled) park.endedAt = Math.max(...(findings?.found.map(({ at }) => at) ?? []), 0);
        else if (findings && isOverdue && park.needs === 1 && run.version.graph.hasSideBranch(park.node)) {
          // Left to its timer, it would keep its side branch open beside signals which that must not take.
          timeOut(write, wait);
          park.endedAt = park.deadline ?? undefined;
        } else if (findings && isOverdue && park.poll) {
          // Left to its timer, it would fail the run that has just been retried.
          timeOut(write, wait);
        } else subscribe(edited, wait, left);
      }
      return openWaits(run, waits, index + 1);
    };
  };
}

/** The first two of the pages that a failed run has set aside. */
export const pagesSetAside = (read: Reading, run: Run): PageToOpen[] =>
  read
    .table("pages")
    .list({ prefix: pagesPrefix(run), lock: run.id }, 2)
    .map(pageIn);

type CallToOpen = PageToOpen["calls"][number];

/**
 * A call that the failure cut off, and that must not be repeated unasked, fails before anything else is sent. If it
 * failed later, it would cut off those that this retry has sent, and no retry would ever get through.
 */
function failIfUnrepeatable(read: Reading, run: Run, { id, body }: CallToOpen): Change | undefined {
  const call = wasCutOff(body) && parkAt(run, findFrame(read, run, body.frame), readPartId(id).number, "call");
  if (!call) return undefined;
  const { node, input, call: asked = [{}] } = call.park;
  const error = run.version.node(node).definition.cutOffError?.(read.values.unpack(input), read.values.unpack(asked));
  if (!error) return undefined;
  return (write) => {
    const { run: edited, park } = editPark(write, call);
    Object.assign(park, { settled: true, error, repeat: { key: body.key ?? id, scope: body.scope } });
    edited.state.pending--;
    edited.enqueue(call.frame, { at: "park", park: call.number, within: park.within, ofRetry: true }, true);
  };
}

function openCall(read: Reading, run: Run, call: CallToOpen): Change {
  const { id, lane, body } = call;
  return (
    failIfUnrepeatable(read, run, call) ??
    ((write) =>
      insertCall(write, { id, lane, dueAt: atOnce(write.now), leased: 0, body: JSON.stringify(body) }, body.job))
  );
}

/** The chore that opens the next page. */
export function openPage(read: Reading, run: Run, chore: Frozen<Extract<Chore, { do: "open" }>>): Change {
  const { rowsSetAside } = run.state;
  const [row, more] = read.table("pages").list({ prefix: pagesPrefix(run), lock: run.id }, 2);
  const older = rowsSetAside && (read.values.unpack(rowsSetAside) as unknown as { waits: WaitRow[]; calls: CallRow[] });
  const page = older ? pageOf(older.waits, older.calls) : row ? pageIn(row) : { waits: [], calls: [] };
  const cutOff = page.calls.map(({ body }) => body).filter(wasCutOff);
  loadFrames(read, run, [...page.waits, ...cutOff]);
  const calls = page.calls.map((call) => openCall(read, run, call));
  for (const entry of page.waits) {
    const wait = findWait(read, run, entry);
    if (wait) wantEarlier(read, seekerOf(read, wait, entry.after), entry.subscriptions);
  }
  return (write) => {
    const edited = edit(write, run);
    edited.state.rowsSetAside = undefined;
    if (row) write.table("pages").remove(row.id);
    for (const { countAt } of page.waits) if (countAt !== undefined) countParked(edited, countAt, 1);
    for (const open of calls) open(write);
    if (more) edited.goOnLater(chore);
    else if (chore.retried) edited.addChore({ do: "note-retried" });
    return openWaits(run, page.waits);
  };
}
