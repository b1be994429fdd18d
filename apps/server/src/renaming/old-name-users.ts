import { type Catalog, tallyIds } from "@signalbox/engine";
import type { PipelineFile } from "@signalbox/model";
import type { RenameReport } from "@signalbox/model/api";
import type { Services } from "../services.ts";
import { readTallies } from "../tallies.ts";

/** The versions that `uses` picks, among those that can still start a run or have one. */
export async function versionsStillUsing(
  { engine, store }: Services,
  catalog: Catalog,
  uses: (pipeline: string, file: PipelineFile) => boolean,
): Promise<RenameReport["stillUsedBy"]> {
  const found: RenameReport["stillUsedBy"] = [];
  for (const { id, version: newest, archived } of [...catalog.pipelines.values()]) {
    const versions = Array.from({ length: newest }, (_, index) => newest - index);
    const tally = await readTallies(
      store,
      versions.map((version) => tallyIds.live(id, version)),
    );
    for (const version of versions) {
      const liveRuns = tally(tallyIds.live(id, version));
      if (liveRuns === 0 && (archived || version < newest)) continue;
      const published = await engine.read.version(id, version);
      if (published && uses(id, published.file)) found.push({ pipeline: id, version, liveRuns });
    }
  }
  return found;
}
