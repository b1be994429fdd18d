/*
 * Mending a firing that had the wrong key or name, or came at the wrong time. One commit takes away what it saved, emits
 * it as it should have been, and notes that in the firing, under whose lock two people who mend it take turns.
 */
import { type Actor, type EmitFields, type EmitResult, Fault, notFound } from "@signalbox/model";
import { checkEmit, emit, toEmission } from "../signals/emit.ts";
import { boxes, removeSaved, savedBody } from "../signals/saved.ts";
import type { FiringBody } from "../state/formats.ts";
import { findRun, type Reading } from "../state/run.ts";
import type { Command } from "../state/run-batch.ts";
import { isOwnId, signalAddress } from "../storage/keys.ts";
import type { SavedRow } from "../storage/tables.ts";

/** What to send in place of the firing's own. A `key` of null is none. */
export type Correction = Partial<Pick<EmitFields, "signal" | "key" | "payload">>;

/** By box, the saved signal up to which none is the firing's. */
export type Passed = Record<string, string>;

/**
 * What is still saved of a firing: a copy for each pipeline that it missed, or one for the run that it named. It looks
 * at most at `limit` more signals of each box, and says how far it came in those that may have more.
 */
function savedOf(read: Reading, firingId: string, firing: FiringBody, passed: Passed, limit: number) {
  const { id = firingId, signal, key, runId } = firing;
  const run = runId === undefined ? undefined : findRun(read, runId);
  const { catchers } = read.catalog.listeners(signal);
  const all = run
    ? [boxes.run(run, signal, key ?? undefined)]
    : catchers.map((entry) => boxes.pipeline(entry.id, signalAddress(signal, key)));
  // A saved signal is younger than its firing, and is nearly always the next in its box.
  const ranges = all.map((box) => ({ ...box, after: passed[box.value] ?? firingId }));
  const isCopy = (row: SavedRow) => savedBody(row).id === id;
  const found = read.loader
    .map(ranges, (range) => {
      let seen = 0;
      return read.table("saved").list(range, 1, (row) => isCopy(row) || ++seen >= limit);
    })
    .flat();
  return { saved: found.filter(isCopy), reached: found.filter((row) => !isCopy(row)) };
}

const findFiring = (read: Reading, id: string) => (isOwnId(id) ? read.table("firings").get(id, id) : undefined);

/** Passes over a slice of other emits' signals in the firing's boxes. It gives nothing once less than that is left. */
export const passOverSaved =
  (firingId: string, passed: Passed): Command<Passed | undefined> =>
  (read) => {
    const row = findFiring(read, firingId);
    const reached = row ? savedOf(read, firingId, JSON.parse(row.body), passed, read.slice.rows).reached : [];
    const further = Object.fromEntries(reached.map(({ box, id }) => [box, id]));
    return () => (reached.length > 0 ? { ...passed, ...further } : undefined);
  };

/** It gives no result if the new emit is too large for one batch. */
export const mend =
  (
    firingId: string,
    correction: Correction,
    by: Actor,
    passed: Passed,
  ): Command<{ sentAs: string; result?: EmitResult }> =>
  (read) => {
    const row = findFiring(read, firingId);
    if (!row) throw notFound("firing", firingId);
    const firing: FiringBody = JSON.parse(row.body);
    const { mendedAs, pipeline, node, runId, metadata } = firing;
    if (mendedAs !== undefined) {
      return () => ({ sentAs: mendedAs, result: { id: mendedAs, outcome: "duplicate", reached: [], started: [] } });
    }
    if (read.workBegun.has(firingId) || read.table("work").get(firingId, firingId)) {
      throw new Fault("still-emitting", "This signal is still being delivered. Try again when that is done.", 409);
    }
    const { saved } = savedOf(read, firingId, firing, passed, Number.POSITIVE_INFINITY);
    const [kept] = saved.filter(({ dueAt }) => dueAt !== null && dueAt > read.now);
    if (row.outcome === "saved" && !kept) {
      const cause = "This signal is no longer saved: a run has it, or it has expired or been deleted.";
      throw new Fault("not-saved", `${cause} Emit it anew if that is what you want.`, 409);
    }

    const { signal = firing.signal, key = firing.key } = correction;
    const { payload = read.values.unpack(firing.payload).payload ?? null } = correction;
    const fields = {
      signal,
      key: key ?? undefined,
      payload,
      pipeline,
      node,
      runId,
      cleanup: !kept || !savedBody(kept).stays,
    };
    checkEmit(read.catalog, fields, false);
    const emission = toEmission(read.newId(), fields, { by, metadata, chain: {} });
    if (kept?.dueAt) emission.keepFor = kept.dueAt - read.now;
    emission.startsNothing =
      (signal === firing.signal && (firing.started.length > 0 || !!firing.batchedFor)) || undefined;
    const send = emit(read, emission);
    return (write) => {
      const result = send(write);
      for (const copy of saved) removeSaved(write, copy);
      write.table("firings").update({ ...row, body: JSON.stringify({ ...firing, mendedAs: emission.firingId }) });
      return { sentAs: emission.firingId, result };
    };
  };
