import { Reader } from "@signalbox/engine";
import type { PipelineFile, Run } from "@signalbox/model";
import { NODE_DEFINITIONS } from "@signalbox/nodes";
import { Replay } from "@signalbox/rehearsal/replay";
import type { Situation } from "../situation.ts";
import { insist } from "./broken.ts";
import type { Journal } from "./journals.ts";

/** It means the same, but the replay cannot tell that from the text, and so has to evaluate it. A draw must stay as it is. */
const reworded = (file: PipelineFile): PipelineFile =>
  JSON.parse(JSON.stringify(file).replace(/\{\{ (?![^}]*random)/g, "{{  "));

const replays = new WeakMap<PipelineFile, Replay[]>();

export async function checkReplay({ disk, world }: Situation, { run: row, entries }: Journal): Promise<void> {
  const file = world.fileOf(row);
  const fileOf = async (version: number) => world.fileOf({ pipeline: row.pipeline, version });
  const onDraft = (draft: PipelineFile) => new Replay({ draft, registry: NODE_DEFINITIONS, models: new Map(), fileOf });
  const both = replays.get(file) ?? [file, reworded(file)].map(onDraft);
  replays.set(file, both);
  const run = (await new Reader(disk.store, NODE_DEFINITIONS).run(row.id)) as Run;
  // A run that stands at no node can move without the new names, and its past then has no counterpart.
  if (run.moves?.some(({ nodes }) => Object.keys(nodes).length === 0)) return;
  const [own, evaluated] = await Promise.all(both.map((replay) => replay.play(run, entries)));
  // What a moved run did before its move was done on another version, of which a replay may not know enough.
  const isExcused = own?.kind === "unknown" && entries.some(({ kind }) => kind === "moved");
  insist(
    isExcused || (own?.kind === "same" && !own.otherOutput),
    "a run replayed on its own version goes the same way",
    () => [row.id, own],
  );
  insist(evaluated?.kind !== "different", "no run turns on a version that is only worded otherwise", () => [
    row.id,
    evaluated,
  ]);
}
