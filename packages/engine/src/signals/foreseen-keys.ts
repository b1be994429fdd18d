/* A run that is queued or turned away has parked on nothing, and is still looked for by the key that it would wait on. */
import { Fault, type JsonObject, toKey } from "@signalbox/model";
import type { CompiledVersion } from "../catalog/compiled-version.ts";
import type { EditedRun } from "../state/run.ts";
import { makeFindableByKey } from "../waits/rows.ts";

const MOST_FORESEEN = 5;

function unforeseeable(): never {
  throw new Fault("unforeseeable", "It is known only once the run is under way.");
}

/** Makes it findable by the keys of those waits that read nothing but what its triggers give, and its metadata. */
export function foreseeKeys(run: EditedRun, version: CompiledVersion, triggers: string[], outputs: JsonObject): void {
  const { key = null, metadata = {} } = run.body;
  const own = { id: run.id, pipeline: run.row.pipeline, key, metadata };
  const read = (name: string) => (triggers.includes(name) ? outputs : name === "run" ? own : unforeseeable());
  for (const awaited of version.awaitedKeys.slice(0, MOST_FORESEEN)) {
    try {
      const value = awaited.evaluate({ read, now: run.write.now, random: unforeseeable });
      for (const one of [value].flat().slice(0, MOST_FORESEEN)) makeFindableByKey(run, toKey(one));
    } catch (thrown) {
      // The wait itself will fail so, if the run ever comes to it.
      if (!(thrown instanceof Fault)) throw thrown;
    }
  }
}
