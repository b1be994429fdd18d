/* What goes with a run when it is erased: the runs that came from it, and the signals that hold its data. */
import { setImmediate as letOthersIn } from "node:timers/promises";
import { type FiringRow, firingView, type RunRow } from "@signalbox/engine";
import { asObject, type JournalEntry, type JsonObject } from "@signalbox/model";
import {
  type EmitName,
  findRunIds,
  firingOf,
  firingsWith,
  firingThatStarted,
  repeatsOf,
  type SqlStore,
  savedFrom,
} from "@signalbox/store";
import type { Services } from "../../services.ts";

const PAGE = 500;

/** The server's `RunFailed` and `RunTimedOut` for a run, which tell of its key and its error. */
async function alertsAbout(store: SqlStore, runId: string): Promise<FiringRow[]> {
  const alerts: FiringRow[] = [];
  for await (const rows of firingsWith(store, "key", runId))
    alerts.push(...rows.filter((row) => firingView(row).by.kind === "server"));
  return alerts;
}

/** A run, and after it those that it or an alert about it started, directly or through others. */
export async function familyOf(store: SqlStore, runId: string): Promise<string[]> {
  const family = new Set([runId]);
  for (const parent of family) {
    for (let before: string | null | undefined; before !== null; await letOthersIn()) {
      const { rows, next } = await findRunIds(store, { parent }, { limit: PAGE, before });
      for (const id of rows) family.add(id);
      before = next;
    }
    for (const alert of await alertsAbout(store, parent)) for (const id of firingView(alert).started) family.add(id);
  }
  return [...family];
}

/** The emits that an entry tells of: one that was taken, a batch, those kept and never taken, or one that it made. */
function emitsIn({ kind, signal, key, signalId, input = {}, output = {} }: JournalEntry): EmitName[] {
  const told: Partial<JsonObject>[] = [{ signal, key, id: signalId }];
  if (kind === "dropped" && Array.isArray(output.signals)) told.push(...output.signals.map(asObject));
  if (kind === "started" && Array.isArray(output.signalIds))
    told.push(...output.signalIds.map((id) => ({ signal, key, id })));
  if (kind === "step") told.push({ signal: input.signal, id: output.id });
  return told.filter((one) => typeof one.signal === "string" && typeof one.id === "string") as unknown as EmitName[];
}

/** The ids of the firings and saved signals of all that a run sent or took. */
export async function signalsOf({ engine, store }: Pick<Services, "engine" | "store">, run: RunRow) {
  const found = { firings: new Set<string>(), saved: new Set<string>() };
  const addSaved = async (emit: EmitName, time: number) => {
    for (const id of await savedFrom(store, emit, time)) found.saved.add(id);
    await letOthersIn();
  };
  const addFirings = async (rows: FiringRow[]) => {
    for (const row of rows.filter(({ id }) => !found.firings.has(id))) {
      const emit = firingView(row);
      for (const id of [row.id, ...(await repeatsOf(store, emit, row.id))]) found.firings.add(id);
      await addSaved(emit, row.at);
    }
  };

  for await (const rows of firingsWith(store, "sender", run.id)) await addFirings(rows);
  await addFirings(await alertsAbout(store, run.id));
  for (let after = 0, more = true; more; await letOthersIn()) {
    const page = await engine.read.journal(run.id, { after, limit: PAGE });
    for (const entry of page.entries) {
      const { kind, signal, key, seq } = entry;
      if (kind === "started" && signal) await addFirings(await firingThatStarted(store, run, { signal, key }));
      for (const emit of emitsIn(entry)) {
        const rows = await firingOf(store, run, emit);
        // A saved signal can outlast its firing.
        await (rows.length > 0 ? addFirings(rows) : addSaved(emit, run.startedAt));
      }
      after = seq;
    }
    more = page.more;
  }
  return found;
}
