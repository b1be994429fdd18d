import { Fault } from "@signalbox/model";
import { NOT_LOADED } from "../batch/loader.ts";
import { StoreConflict, StoreUnavailable } from "../storage/store.ts";

/** Something unforeseen happened while one run was read or moved. The batch is undone, and that run alone fails. */
export class DamagedRun extends Error {
  constructor(
    readonly runId: string,
    cause: unknown,
  ) {
    super(`The stored state of run ${runId} cannot be used.`, { cause });
  }
}

/** Blames a run for what was thrown, unless it is the engine's own control flow, a refusal or the store's trouble. */
export function asDamage(runId: string, thrown: unknown): unknown {
  const foreseen = [Fault, DamagedRun, StoreConflict, StoreUnavailable].some((kind) => thrown instanceof kind);
  return thrown === NOT_LOADED || foreseen ? thrown : new DamagedRun(runId, thrown);
}

export function blaming<Result>(runId: string, work: () => Result): Result {
  try {
    return work();
  } catch (thrown) {
    throw thrown === NOT_LOADED ? thrown : asDamage(runId, thrown);
  }
}
