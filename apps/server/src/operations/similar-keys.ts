import { findRunIds, listRuns } from "@signalbox/store";
import type { Services } from "../services.ts";
import { keyDifference, respellings } from "./explanation/key-likeness.ts";

const MOST_PIPELINES = 50;
const MOST_TRIED = 40;
const MOST_FOUND = 5;

/**
 * Keys that runs have and that are nearly this text: `order-004711` for `4711`. No index could hold every such likeness,
 * so the text is written as each pipeline's newest key is, and looked up.
 */
export async function similarKeys({ engine, store }: Services, text: string): Promise<string[]> {
  const pipelines = [...(await engine.catalog()).pipelines.values()].filter(({ archived }) => !archived);
  const pages = await Promise.all([
    listRuns(store, {}, { limit: MOST_PIPELINES }),
    ...pipelines.slice(0, MOST_PIPELINES).map(({ id }) => listRuns(store, { pipeline: id }, { limit: 1 })),
  ]);
  const runs = await engine.read.runs(pages.flatMap(({ rows }) => rows));
  const examples = runs.flatMap(({ key, waitKey }) => key ?? waitKey ?? []);
  const guesses = respellings(text, examples).filter((key) => keyDifference(text, key));
  const found: string[] = [];
  for (const key of guesses.slice(0, MOST_TRIED)) {
    if ((await findRunIds(store, { key }, { limit: 1 })).rows.length > 0) found.push(key);
  }
  return found.slice(0, MOST_FOUND);
}
