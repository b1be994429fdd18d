/* Commits count what is parked by the node's name, whatever the version. This says for which signals that waits. */
import { type PipelineEntry, prefixQuery, type TallyRow, tallyIds } from "@signalbox/engine";
import type { PipelineFile } from "@signalbox/model";
import type { MappedSignal } from "@signalbox/model/api";
import { NODE_DEFINITIONS, signalUses } from "@signalbox/nodes";
import { countParksOn } from "@signalbox/store";
import type { Services } from "../services.ts";
import { readTallies } from "../tallies.ts";

export type ParkedUse = MappedSignal["uses"][number] & { signal: string };

const outlineOf = (version: number, file: PipelineFile) => ({
  version,
  nodes: new Set(file.nodes.map(({ id }) => id)),
  waits: signalUses(file, NODE_DEFINITIONS).filter(({ role }) => role === "wait" || role === "catch"),
});
type Outline = ReturnType<typeof outlineOf>;

// The catalog replaces an entry whenever its pipeline changes, which retires what is remembered here.
const known = new WeakMap<PipelineEntry, Map<number, Outline>>();

/** The versions that have live runs, newest first. */
async function liveVersions({ engine, store }: Services, entry: PipelineEntry): Promise<Outline[]> {
  const prefix = tallyIds.live(entry.id, 0).slice(0, -1);
  const counts = (await store.read([prefixQuery("tallies", prefix)]))[0] as TallyRow[];
  const outlines = new Map<number, Outline>();
  for (const { id } of counts.filter(({ amount }) => amount > 0)) {
    const version = Number(id.slice(prefix.length));
    const remembered = known.get(entry)?.get(version);
    const file = remembered ? undefined : (await engine.read.version(entry.id, version))?.file;
    const outline = remembered ?? (file && outlineOf(version, file));
    if (outline) outlines.set(version, outline);
  }
  known.set(entry, outlines);
  return [...outlines.values()].sort((a, b) => b.version - a.version);
}

/** The waits at which a pipeline has branches parked, in any version: one for each node and signal. */
export async function parkedOnSignals(services: Services, entry: PipelineEntry): Promise<ParkedUse[]> {
  const { id: pipeline, name: pipelineName } = entry;
  const versions = await liveVersions(services, entry);
  const waits = versions.flatMap(({ version, waits }) => waits.map((wait) => ({ ...wait, version })));
  const tally = await readTallies(services.store, [
    ...new Set(waits.map(({ node }) => tallyIds.parked(pipeline, node))),
  ]);
  const bySignal = new Map<string, Map<string, ParkedUse>>();
  for (const wait of waits) {
    const uses = bySignal.get(wait.signal) ?? new Map<string, ParkedUse>();
    const parked = tally(tallyIds.parked(pipeline, wait.node));
    if (parked > 0 && !uses.has(wait.node))
      bySignal.set(wait.signal, uses.set(wait.node, { ...wait, pipeline, pipelineName, parked }));
  }

  const found: ParkedUse[] = [];
  for (const [signal, uses] of bySignal) {
    const differs = (node: string) => (version: Outline) =>
      version.nodes.has(node) && !version.waits.some((wait) => wait.node === node && wait.signal === signal);
    const doubtful = [...uses.values()].find(({ node }) => versions.some(differs(node)));
    // One name means different things in different versions, so only the waits themselves can tell.
    if (doubtful) found.push({ ...doubtful, parked: await countParksOn(services.store, pipeline, signal) });
    else found.push(...uses.values());
  }
  return found.filter(({ parked }) => parked > 0);
}
