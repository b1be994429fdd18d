import { type Call, type Changes, ORDERED_TABLES, type SavedRow, waitView } from "@signalbox/engine";
import type { Actor, EmitFields, EmitResult, Job, JsonObject } from "@signalbox/model";
import { type Turn, turnOf } from "./agents.ts";
import { insist } from "./invariants/broken.ts";

/** A command as its sender knows it. Its `by` is its own, so every trace of it can be told from those of others. */
export type Sent = {
  by: Required<Actor>;
  /** With no reply, or one that says the store was unavailable, it may or may not have taken effect. */
  fate: "unknown" | "acknowledged" | "refused";
} & (
  | { kind: "start"; payload: JsonObject; runIds: string[] }
  | { kind: "emit"; emits: (EmitFields & { id: string })[]; results?: EmitResult[]; savedFor?: Map<string, boolean> }
  | { kind: "answer"; runId: string; payload: JsonObject; delivered?: boolean }
  | { kind: "cancel" | "retry"; runId: string }
);

export interface SavedRecord {
  row: SavedRow;
  removedAt?: number;
  /** These are from the row's body. `id` is the emit's. */
  id: string;
  at: number;
  signal: string;
  key: string | null;
  by: Actor;
  pipeline: string;
  node?: string;
  stays?: boolean;
}

/** What the invariants need beside the store: what was sent and replied, and the saved signals that came and went. */
export class Ledger {
  readonly sent: Sent[] = [];
  readonly saved = new Map<string, SavedRecord>();
  /** The saved signals that someone asked to have deleted. */
  readonly deleted = new Set<string>();
  /** The ids of the outside calls that gave a result. */
  readonly callsMade = new Set<string>();
  /** Their deadline has passed, and their row is due later only because the commit of their timeout failed. */
  readonly waitsPutOff = new Set<string>();
  /** By wait, its node's name, and the newest id from before a move last gave it that name. */
  readonly waitNames = new Map<string, { node: string; since: string }>();
  readonly deadlines = new Set<number>();

  /** By id, the outside calls that were begun. One may have had an effect until its try says that it had none. */
  readonly calls = new Map<string, { key: string; mayHaveEffect: boolean; hadEffectBefore: boolean }>();
  /** Every job that a worker was ever given, once for each lease. */
  readonly jobs: Job[] = [];
  /** The leases with which a job's result was accepted. */
  readonly acceptedLeases = new Set<string>();
  /** The workers' polls that are open, each with the engine that it waits at. */
  readonly polls = new Set<{ queue: string; engine: unknown }>();
  /** By id, the turns of Agents. They have no effect. */
  readonly turns = new Map<string, Turn>();
  /** The ids that show an order, oldest first. One whose row is gone has nothing left to be compared with. */
  private orderedIds: string[] = [];

  noteCall(call: Call | Job): void {
    const { id, idempotencyKey: key } = call;
    const turn = "executor" in call && turnOf(call);
    if (turn) this.turns.set(id, turn);
    else this.calls.set(id, { key, mayHaveEffect: true, hadEffectBefore: this.calls.get(id)?.mayHaveEffect ?? false });
  }

  noteCommit(changes: Changes, now: number): void {
    const { saved, waits } = changes;
    // A firing in a long list is named after the list, which may be older.
    const ids = ORDERED_TABLES.flatMap((table) => changes[table]?.insert.map(({ id }) => id) ?? []).filter(
      (id) => id.length === 16,
    );
    const lastBefore = this.orderedIds.at(-1) ?? "";
    insist(
      ids.every((id) => id > lastBefore),
      "what comes later sorts later, whatever the clock does",
      () => ids,
    );
    this.orderedIds.push(...ids.sort());
    const since = this.orderedIds.at(-1) ?? "";
    const removed = new Set(ORDERED_TABLES.flatMap((table) => changes[table]?.remove ?? []));
    if (removed.size > 0) this.orderedIds = this.orderedIds.filter((id) => !removed.has(id));
    for (const rows of [saved?.insert, waits?.insert, waits?.update]) {
      for (const { dueAt } of rows ?? []) if (dueAt !== null) this.deadlines.add(dueAt);
    }
    for (const row of waits?.insert ?? []) this.waitNames.set(row.id, { node: waitView(row).node, since: "" });
    for (const row of waits?.update ?? []) {
      const { node } = waitView(row);
      if (node !== this.waitNames.get(row.id)?.node) this.waitNames.set(row.id, { node, since });
    }
    for (const row of saved?.insert ?? []) this.saved.set(row.id, { ...JSON.parse(row.body), row });
    for (const id of saved?.remove ?? []) (this.saved.get(id) as SavedRecord).removedAt = now;
  }
}
