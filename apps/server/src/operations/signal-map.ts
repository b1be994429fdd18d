import { tallyIds } from "@signalbox/engine";
import { BUILT_IN_SIGNALS, EMIT_OUTCOMES } from "@signalbox/model";
import type { MappedSignal } from "@signalbox/model/api";
import type { Services } from "../services.ts";
import { Usage } from "../signals/usage.ts";
import { readTallies } from "../tallies.ts";

/** Every declared signal, by name, with who uses it and how much. */
export async function mapSignals(services: Services): Promise<MappedSignal[]> {
  const catalog = await services.engine.catalog();
  const usage = await Usage.read(services, catalog);
  const signals = [...catalog.signals.keys()].sort().map((name) => ({ name, uses: usage.ofSignal(name) }));
  const counted = signals.flatMap(({ name, uses }) => [
    tallyIds.saved(name),
    ...EMIT_OUTCOMES.map((outcome) => tallyIds.fired(name, outcome)),
    ...uses.map(({ pipeline, node }) => tallyIds.parked(pipeline, node)),
  ]);
  const tally = await readTallies(services.store, [...new Set(counted)]);

  return signals.map(({ name, uses }) => {
    const fired = EMIT_OUTCOMES.map((outcome) => [outcome, tally(tallyIds.fired(name, outcome))] as const);
    const builtIn = BUILT_IN_SIGNALS.has(name);
    const emittedByNode = uses.some(({ role }) => role === "emit");
    const heard = uses.some(({ role }) => role !== "emit");
    return {
      name,
      builtIn,
      uses: uses.map((use) => ({ ...use, parked: tally(tallyIds.parked(use.pipeline, use.node)) })),
      fired: Object.fromEntries(fired) as MappedSignal["fired"],
      saved: tally(tallyIds.saved(name)),
      unheard: !heard && !builtIn && (emittedByNode || fired.some(([, count]) => count > 0)),
      unsent: heard && !builtIn && !emittedByNode,
    };
  });
}
