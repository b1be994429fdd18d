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

/** The ids of the firings and saved signals of some emits. */
export class Traces {
  readonly firings = new Set<string>();
  readonly saved = new Set<string>();
  /** Each by its signal and id, so that its repeats and copies count once. */
  readonly emits = new Set<string>();
  /** The time of the first of them. */
  earliest = Number.POSITIVE_INFINITY;

  constructor(private readonly store: SqlStore) {}

  add(table: "firings" | "saved", ids: string[], emit: Partial<EmitName>, time: number): void {
    for (const id of ids) this[table].add(id);
    this.emits.add(`${emit.signal} ${emit.id}`);
    this.earliest = Math.min(this.earliest, time);
  }

  async addSavedFrom(emit: EmitName, time: number): Promise<void> {
    this.add("saved", await savedFrom(this.store, emit, time), emit, time);
    await letOthersIn();
  }

  async addFirings(rows: FiringRow[]): Promise<void> {
    for (const row of rows.filter(({ id }) => !this.firings.has(id))) {
      const emit = firingView(row);
      this.add("firings", [row.id, ...(await repeatsOf(this.store, emit, row.id))], emit, row.at);
      await this.addSavedFrom(emit, row.at);
    }
  }
}

/** All that a run sent or took. */
export async function signalsOf({ engine, store }: Pick<Services, "engine" | "store">, run: RunRow): Promise<Traces> {
  const found = new Traces(store);
  for await (const rows of firingsWith(store, "sender", run.id)) await found.addFirings(rows);
  await found.addFirings(await alertsAbout(store, run.id));
  for (let after = 0, more = true; more; await letOthersIn()) {
    const page = await engine.read.journal(run.id, { after, limit: PAGE });
    for (const entry of page.entries) {
      const { kind, signal, key, seq } = entry;
      if (kind === "started" && signal) await found.addFirings(await firingThatStarted(store, run, { signal, key }));
      for (const emit of emitsIn(entry)) {
        const rows = await firingOf(store, run, emit);
        // A saved signal can outlast its firing.
        await (rows.length > 0 ? found.addFirings(rows) : found.addSavedFrom(emit, run.startedAt));
      }
      after = seq;
    }
    more = page.more;
  }
  return found;
}
