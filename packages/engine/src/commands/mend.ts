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

/** What is still saved of a firing: a copy for each pipeline that it missed, or one for the run that it named. */
function savedOf(read: Reading, firingId: string, { id = firingId, signal, key, runId }: FiringBody): SavedRow[] {
  const run = runId === undefined ? undefined : findRun(read, runId);
  const { catchers } = read.catalog.listeners(signal);
  const all = run
    ? [boxes.run(run, signal, key ?? undefined)]
    : catchers.map((entry) => boxes.pipeline(entry.id, signalAddress(signal, key)));
  // A saved signal is younger than its firing, and is nearly always the next in its box.
  const ranges = all.map((box) => ({ ...box, after: firingId }));
  for (const range of ranges) read.table("saved").wantRange(range, 1);
  return ranges.flatMap((range) => read.table("saved").list(range, 1, (row) => savedBody(row).id === id));
}

/** It gives no result if the new emit is too large for one batch. */
export const mend =
  (firingId: string, correction: Correction, by: Actor): Command<{ sentAs: string; result?: EmitResult }> =>
  (read) => {
    const row = isOwnId(firingId) ? read.table("firings").get(firingId, firingId) : undefined;
    if (!row) throw notFound("firing", firingId);
    const firing: FiringBody = JSON.parse(row.body);
    const { mendedAs, pipeline, node, runId, metadata } = firing;
    if (mendedAs !== undefined) {
      return () => ({ sentAs: mendedAs, result: { id: mendedAs, outcome: "duplicate", reached: [], started: [] } });
    }
    if (read.workBegun.has(firingId) || read.table("work").get(firingId, firingId)) {
      throw new Fault("still-emitting", "This signal is still being delivered. Try again when that is done.", 409);
    }
    const saved = savedOf(read, firingId, firing);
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
