import { tallyIds } from "@signalbox/engine";
import { BUILT_IN_SIGNALS, EMIT_OUTCOMES } from "@signalbox/model";
import type { MappedSignal, SignalUser } from "@signalbox/model/api";
import type { Services } from "../services.ts";
import { Usage } from "../signals/usage.ts";
import { readTallies } from "../tallies.ts";
import { type ParkedUse, parkedOnSignals } from "./parked-on-signals.ts";

/** A node that names the signal twice has its count once. Waits that only older versions have come last. */
function withParked(published: SignalUser[], parked: ParkedUse[]): MappedSignal["uses"] {
  const left = new Map(parked.map(({ signal: _, ...use }) => [`${use.pipeline} ${use.node}`, use]));
  const uses = published.map((use) => {
    const place = `${use.pipeline} ${use.node}`;
    const found = use.role === "wait" || use.role === "catch" ? left.get(place) : undefined;
    if (found) left.delete(place);
    return { ...use, parked: found?.parked ?? 0 };
  });
  return [...uses, ...left.values()];
}

/** Every declared signal, by name, with who uses it and how much. */
export async function mapSignals(services: Services): Promise<MappedSignal[]> {
  const catalog = await services.engine.catalog();
  const usage = await Usage.read(services, catalog);
  const names = [...catalog.signals.keys()].sort();
  const parked = new Map(names.map((name) => [name, [] as ParkedUse[]]));
  for (const entry of [...catalog.pipelines.values()].filter(({ archived }) => !archived)) {
    for (const use of await parkedOnSignals(services, entry)) parked.get(use.signal)?.push(use);
  }
  const tally = await readTallies(
    services.store,
    names.flatMap((name) => [tallyIds.saved(name), ...EMIT_OUTCOMES.map((outcome) => tallyIds.fired(name, outcome))]),
  );

  return names.map((name) => {
    const uses = withParked(usage.ofSignal(name), parked.get(name) ?? []);
    const fired = EMIT_OUTCOMES.map((outcome) => [outcome, tally(tallyIds.fired(name, outcome))] as const);
    const builtIn = BUILT_IN_SIGNALS.has(name);
    const emittedByNode = uses.some(({ role }) => role === "emit");
    const heard = uses.some(({ role }) => role !== "emit");
    return {
      name,
      builtIn,
      uses,
      fired: Object.fromEntries(fired) as MappedSignal["fired"],
      saved: tally(tallyIds.saved(name)),
      unheard: !heard && !builtIn && (emittedByNode || fired.some(([, count]) => count > 0)),
      unsent: heard && !builtIn && !emittedByNode,
    };
  });
}
