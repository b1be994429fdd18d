import { isJsonObject } from "@signalbox/model";
import { NOT_LOADED } from "../batch/loader.ts";
import { StoreConflict, StoreUnavailable } from "../storage/store.ts";
import type { BodyRow } from "../storage/tables.ts";

/** Something unforeseen happened while one run was read or moved. The batch is undone, and that run alone fails. */
export class DamagedRun extends Error {
  constructor(
    readonly runId: string,
    cause: unknown,
  ) {
    super(`The stored state of run ${runId} cannot be used.`, { cause });
  }
}

const LOSSES = {
  saved: (id: string) => `The saved signal ${id} cannot be read, and is dropped.`,
  tasks: (id: string) => `The timed work "${id}" cannot be read, and is dropped. Publishing again restores a schedule.`,
};

/** A row that belongs to no run cannot be read. The batch is undone, and that row alone is dropped. */
export class DamagedRow extends Error {
  constructor(
    readonly table: keyof typeof LOSSES,
    readonly rowId: string,
  ) {
    super(LOSSES[table](rowId));
  }
}

/** Reads a row's body, which must be an object with this field. */
export function bodyOf<Body>(table: DamagedRow["table"], { id, body }: BodyRow, field: keyof Body): Body {
  const parsed = salvage<Body>(body);
  if (parsed[field] === undefined) throw new DamagedRow(table, id);
  return parsed as Body;
}

/** What is left of a stored object, which may be nothing. */
export function salvage<Body>(text: string): Partial<Body> {
  try {
    const parsed: unknown = JSON.parse(text);
    return isJsonObject(parsed) ? (parsed as Body) : {};
  } catch {
    return {};
  }
}

const FORESEEN = [DamagedRun, DamagedRow, StoreConflict, StoreUnavailable];

/**
 * Blames a run for what was thrown, unless it is the engine's own control flow or the store's trouble. A `Fault` counts
 * too: one that no node has taken as its error would fail the whole batch, again at each try.
 */
export function asDamage(runId: string, thrown: unknown): unknown {
  const foreseen = FORESEEN.some((kind) => thrown instanceof kind);
  return thrown === NOT_LOADED || foreseen ? thrown : new DamagedRun(runId, thrown);
}

export function blaming<Result>(runId: string, work: () => Result): Result {
  try {
    return work();
  } catch (thrown) {
    throw thrown === NOT_LOADED ? thrown : asDamage(runId, thrown);
  }
}
