/* What goes with a run when it is erased: the runs that came from it, and the signals that hold its data. */
import { setImmediate as letOthersIn } from "node:timers/promises";
import {
  type FiringBody,
  type FiringRow,
  firingView,
  idBoundAt,
  type ListedRun,
  type SavedBody,
  salvage,
} from "@signalbox/engine";
import { asObject, type JournalEntry, type JsonObject, LIMITS } from "@signalbox/model";
import {
  type Address,
  type EmitName,
  findRunIds,
  firingOf,
  firingsWith,
  listSignalRows,
  type SignalFilter,
  type SqlStore,
} from "@signalbox/store";
import type { Services } from "../../services.ts";

const PAGE = 500;
/** All the firings of a list sort before its first run, as do those that others sent while it was under way. */
const MOST_FIRINGS_BEFORE_A_RUN = 2 * LIMITS.emitsInOneRequest;

/** Newest first. The pages grow, since what is sought is most often in the first rows. */
export async function* signalRows<Table extends "firings" | "saved">(
  store: SqlStore,
  table: Table,
  filter: SignalFilter,
  from?: string,
) {
  for (let before = from, limit = 8; ; limit = Math.min(8 * limit, PAGE)) {
    await letOthersIn();
    const { rows, next } = await listSignalRows(store, table, filter, { limit, before });
    yield* rows;
    if (next === null) return;
    before = next;
  }
}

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

/** What is still to be found among the rows of one signal and key, or of one signal whatever their keys. */
interface Sought {
  at: SignalFilter;
  /** Runs that an emit there has started. */
  runs: Set<string>;
  /** By the emit's id, a row's id that all its copies come after. */
  saved: Map<string, string>;
  repeats: Map<string, string>;
}

/** The ids of the firings and saved signals of some emits. */
export class Traces {
  readonly firings = new Set<string>();
  readonly saved = new Set<string>();
  /** Each by its signal and id, so that its repeats and copies count once. */
  readonly emits = new Set<string>();
  /** The time of the first of them. */
  earliest = Number.POSITIVE_INFINITY;
  private readonly sought = new Map<string, Sought>();

  constructor(private readonly store: SqlStore) {}

  add(table: "firings" | "saved", id: string, emit: Partial<EmitName>, time: number): void {
    this[table].add(id);
    this.emits.add(`${emit.signal} ${emit.id}`);
    this.earliest = Math.min(this.earliest, time);
  }

  addFirings(rows: FiringRow[]): void {
    for (const row of rows.filter(({ id }) => !this.firings.has(id))) {
      const emit = firingView(row);
      this.add("firings", row.id, emit, row.at);
      this.seekCopies(emit, idBoundAt(row.at), emit.id === row.id ? undefined : row.id);
    }
  }

  /** Without `repeatsAfter`, the emit has no id by which it could be repeated. */
  seekCopies(emit: EmitName, savedAfter: string, repeatsAfter?: string): void {
    const { saved, repeats } = this.soughtAt(emit);
    keepLeast(saved, emit.id, savedAfter);
    if (repeatsAfter !== undefined) keepLeast(repeats, emit.id, repeatsAfter);
  }

  seekStarter(runId: string, at: Address): void {
    this.soughtAt(at).runs.add(runId);
  }

  /** No index leads to what is sought, so the rows at each address are read through, once for all that is sought there. */
  async addSought(): Promise<void> {
    for (const { at, runs } of this.sought.values()) await this.addStarters(at, runs);
    for (const { at, saved, repeats } of this.sought.values()) {
      await this.addCopies("firings", { ...at, outcome: "duplicate" }, repeats);
      await this.addCopies("saved", at, saved);
    }
    this.sought.clear();
  }

  private soughtAt({ signal, key }: Address): Sought {
    const address = JSON.stringify([signal, key]);
    const at = { signal, key: key ?? undefined };
    const sought = this.sought.get(address) ?? { at, runs: new Set(), saved: new Map(), repeats: new Map() };
    this.sought.set(address, sought);
    return sought;
  }

  /** Looks back from each run, newest first, and never at a firing twice. */
  private async addStarters(at: SignalFilter, runs: Set<string>): Promise<void> {
    let reached: string | undefined;
    for (const runId of [...runs].sort().reverse()) {
      if (!runs.has(runId)) continue;
      if (reached === undefined || runId < reached) reached = runId;
      let left = MOST_FIRINGS_BEFORE_A_RUN;
      for await (const row of signalRows(this.store, "firings", at, reached)) {
        reached = row.id;
        const { started = [] } = salvage<FiringBody>(row.body);
        if (started.filter((id) => runs.delete(id)).length > 0) this.addFirings([row]);
        if (!runs.has(runId) || --left === 0) break;
      }
    }
  }

  private async addCopies(table: "firings" | "saved", at: SignalFilter, emits: Map<string, string>): Promise<void> {
    if (emits.size === 0) return;
    const [oldest = ""] = [...emits.values()].sort();
    for await (const { id, body } of signalRows(this.store, table, at)) {
      if (id <= oldest) return;
      const after = emits.get(salvage<SavedBody | FiringBody>(body).id ?? "");
      if (after !== undefined && id > after) this[table].add(id);
    }
  }
}

function keepLeast(bounds: Map<string, string>, name: string, bound: string): void {
  if (bound <= (bounds.get(name) ?? bound)) bounds.set(name, bound);
}

/** Adds all that a run sent or took. */
export async function addSignalsOf(
  { engine, store }: Pick<Services, "engine" | "store">,
  run: ListedRun,
  found: Traces,
): Promise<void> {
  for await (const rows of firingsWith(store, "sender", run.id)) {
    found.addFirings(rows);
    await letOthersIn();
  }
  found.addFirings(await alertsAbout(store, run.id));
  for (let after = 0, more = true; more; await letOthersIn()) {
    const page = await engine.read.journal(run.id, { after, limit: PAGE });
    for (const entry of page.entries) {
      const { kind, signal, key, seq } = entry;
      const emits = emitsIn(entry);
      // A batch's run names its signals, and no firing names it.
      if (kind === "started" && signal && emits.length === 0) found.seekStarter(run.id, { signal, key });
      for (const emit of emits) {
        const rows = await firingOf(store, run, emit);
        found.addFirings(rows);
        // A saved signal or a repeat can outlast the firing.
        if (rows.length === 0) found.seekCopies(emit, "", "");
        await letOthersIn();
      }
      after = seq;
    }
    more = page.more;
  }
}
