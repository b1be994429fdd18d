import { type Changes, type SavedRow, savedBody } from "@signalbox/engine";
import type { Actor, EmitFields, EmitResult, JsonObject } from "@signalbox/model";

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

export type SavedRecord = ReturnType<typeof savedBody> & { row: SavedRow; removedAt?: number };

/** What the invariants need beside the store: what was sent and replied, and the saved signals that came and went. */
export class Ledger {
  readonly sent: Sent[] = [];
  readonly saved = new Map<string, SavedRecord>();
  /** The saved signals that someone asked to have deleted. */
  readonly deleted = new Set<string>();
  /** The ids of the outside calls that gave a result. */
  readonly callsMade = new Set<string>();
  readonly deadlines = new Set<number>();

  noteCommit({ saved, waits }: Changes, now: number): void {
    for (const rows of [saved?.insert, waits?.insert, waits?.update]) {
      for (const { dueAt } of rows ?? []) if (dueAt !== null) this.deadlines.add(dueAt);
    }
    for (const row of saved?.insert ?? []) this.saved.set(row.id, { ...savedBody(row), row });
    for (const id of saved?.remove ?? []) (this.saved.get(id) as SavedRecord).removedAt = now;
  }
}
