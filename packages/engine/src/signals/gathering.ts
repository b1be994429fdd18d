/*
 * Receive Signal's batches, called gatherings here, since a batch is a transaction. The open one of a pipeline, signal
 * and key is a row in `work`, which is also its timer and its lock. Its signals are saved in a box of its own. The
 * commit which starts their run also ends the gathering, so each is in exactly one, though a large box is emptied in slices.
 * Each slice of its signals is also copied to a page as it fills, so that the start reads few rows.
 */
import { type Json, LIMITS, MILLISECONDS_IN, measureJson } from "@signalbox/model";
import type { BatchRule } from "@signalbox/nodes";
import { OVERTIME } from "../batch/batch.ts";
import type { PipelineEntry } from "../catalog/catalog.ts";
import { salvage } from "../state/damage.ts";
import type { Emission, Origin, Packed } from "../state/formats.ts";
import type { Reading, Transition, Writing } from "../state/run.ts";
import { type Gathering, type StoredWork, workIn, workRow } from "../state/work.ts";
import { atOnce, shortHash, sortable } from "../storage/keys.ts";
import type { SavedRow } from "../storage/tables.ts";
import { planRun, readSource } from "./new-run.ts";
import { boxes, removeSaved, save, savedBody } from "./saved.ts";

/** One with only a `max` starts its run as it is after this long, so that no signal is kept for ever. */
const LONGEST_WAIT = 30 * MILLISECONDS_IN.days;

export interface Gatherer {
  entry: PipelineEntry;
  nodes: string[];
  batch: BatchRule;
}

const gatheringId = (pipeline: string, { signal, key }: Emission) => `batch ${shortHash([pipeline, signal, key])}`;

export function wantGathering(read: Reading, pipeline: string, emission: Emission): void {
  const id = gatheringId(pipeline, emission);
  read.table("work").want(id, id);
}

/** A signal's id and its packed `{payload}`. */
type Copy = [string, Packed];

function copyOf(row: SavedRow): Copy {
  const { id, payload } = savedBody(row);
  return [id, payload];
}

const pageId = (box: string, pages = 0) => `${box}-${sortable(pages)}`;

/** The page for the signals that are in none yet, if a slice of them has come. */
function nextPage(read: Reading, id: string, { box, count, copied }: Gathering) {
  const page = pageId(box, copied?.pages);
  // A signal that this batch has deleted has removed that page ahead of time, so the next one takes these too.
  if (count % read.slice.rows !== 0 || read.table("pages").knows(page)) return undefined;
  const rows = read.table("saved").list({ ...boxes.gathering(id, box), after: copied?.through });
  const through = rows.at(-1)?.id;
  if (!through) return undefined;
  const row = { id: page, body: JSON.stringify({ copies: rows.map(copyOf) }) };
  return { row, copied: { pages: (copied?.pages ?? 0) + 1, through } };
}

/** All its signals, and the last one's row. They are read one by one only if some have been deleted. */
function readSignals(read: Reading, id: string, { box, count, copied }: Gathering) {
  const range = boxes.gathering(id, box);
  if (copied) read.table("pages").wantRange({ prefix: `${box}-`, lock: id }, copied.pages);
  const rest = read.table("saved").list({ ...range, after: copied?.through }, count);
  const stored = copied ? read.table("pages").list({ prefix: `${box}-`, lock: id }, copied.pages) : [];
  const pages = stored.map(({ body }) => salvage<{ copies: Copy[] }>(body).copies).filter((page) => page !== undefined);
  const isWhole = !copied || (rest.length > 0 && pages.length === copied.pages);
  const rows = isWhole ? rest : read.table("saved").list(range, count);
  return { copies: [...(isWhole ? pages.flat() : []), ...rows.map(copyOf)], last: rows.at(-1) };
}

/** Adds a signal to its key's gathering, and closes that if it is full. */
export function gather(read: Reading, { entry, nodes, batch }: Gatherer, emission: Emission): (write: Writing) => void {
  const { now } = read;
  const {
    quiet = Number.POSITIVE_INFINITY,
    window = batch.quiet ? Number.POSITIVE_INFINITY : LONGEST_WAIT,
    max,
  } = batch;
  const id = gatheringId(entry.id, emission);
  const row = read.table("work").get(id, id);
  const before = row && (workIn(row) as Gathering);
  const bytes = measureJson(emission.payload).size + emission.id.length;
  // The deadline is judged here too, so a late signal stays out even before the timer fires.
  const fits = row && before && row.dueAt > now && before.count < max && before.bytes + bytes <= LIMITS.batchBytes;
  const open = fits ? before : undefined;
  const page = open && nextPage(read, id, open);
  const copied = (page ?? open)?.copied;
  return (write) => {
    if (page) write.table("pages").insert(page.row);
    if (before && !open) close(write, id, before, row.dueAt <= now);
    // Its signals must sort in their order, whatever the clocks of their instances said.
    if (open) write.ids.pass(open.lastSaved);
    const box = open?.box ?? write.newId();
    const firstAt = Math.min(open?.firstAt ?? now, now);
    const dueAt = Math.max(Math.min(now + quiet, firstAt + window), now);
    const gathering: Gathering = {
      kind: "gathering",
      pipeline: entry.id,
      version: entry.version,
      nodes,
      signal: emission.signal,
      box,
      count: (open?.count ?? 0) + 1,
      bytes: (open?.bytes ?? 0) + bytes,
      firstAt,
      lasts: dueAt - now,
      lastSaved: save(write, boxes.gathering(id, box), entry.id, emission, pageId(box, copied?.pages)),
      copied,
    };
    write.table("work").insert(workRow(id, dueAt, gathering));
    if (gathering.count >= max || gathering.bytes >= LIMITS.batchBytes) close(write, id, gathering, false);
  };
}

export function close(write: Writing, id: string, gathering: Gathering, byTime: boolean): void {
  write.table("work").remove(id);
  // Its run starts only after all else that is due has been taken on, so the cost counts now. It gets no overtime.
  write.spend(gathering.count * OVERTIME, gathering.bytes);
  write.closedGatherings.push({ id, box: gathering.box });
  write.later({ kind: "start-gathered", id, gathering, byTime });
}

/** Starts the published version or, if that no longer gathers this signal, the version that did. */
export const startGathered =
  (id: string, gathering: Gathering, byTime: boolean): Transition =>
  (read) => {
    const { pipeline, signal } = gathering;
    const entry = read.catalog.pipelines.get(pipeline) as PipelineEntry;
    const current = entry.uses.filter((use) => use.batch && use.signal === signal).map(({ node }) => node);
    const rest = { ...boxes.gathering(id, gathering.box), after: gathering.copied?.through };
    read.table("saved").wantRange(rest, gathering.count);
    const source = readSource(read, entry, current.length > 0 ? entry.version : gathering.version);
    const { copies, last } = readSignals(read, id, gathering);
    const payloads: Json[] = read.loader.map(copies, ([, packed]) => read.values.unpack(packed).payload ?? null);
    // One key's runs start in order, though an earlier one may take longer to load.
    const place = read.closedGatherings.findIndex((closed) => closed.id === id);
    if (read.closedGatherings[place]?.box !== gathering.box) read.loader.postpone();
    // An operator may have deleted them all.
    if (!last) return (write) => void write.closedGatherings.splice(place, 1);

    const { key, origin } = savedBody(last);
    const { by, metadata, chain } = origin as Origin;
    const { hops, root, alert, traceparent } = chain;
    const outputs = {
      payload: payloads.at(-1) ?? null,
      payloads,
      signalIds: copies.map(([signalId]) => signalId),
      key,
    };
    const start = { triggers: current.length > 0 ? current : gathering.nodes, outputs, signal, key };
    // Nobody waits for its run. Waiting out its time ends a chain, as a park does.
    const own = { by, metadata, chain: { hops: byTime ? undefined : hops, root, alert, traceparent } };
    const create = planRun(read, source, start, own);
    return (write) => {
      write.closedGatherings.splice(place, 1);
      create(write);
      return emptyBox({ kind: "empty-box", id, box: gathering.box });
    };
  };

/** Removes a slice of the signals of a gathering whose run has started. */
export const emptyBox =
  (work: Extract<StoredWork, { kind: "empty-box" }>): Transition =>
  (read) => {
    const rows = read.table("saved").list(boxes.gathering(work.id, work.box), read.slice.rows);
    return (write) => {
      for (const row of rows) removeSaved(write, row);
      if (rows.length === write.slice.rows) write.table("work").insert(workRow(work.box, atOnce(write.now), work));
    };
  };
