import { prefixQuery, type TallyRow, tallyIds } from "@signalbox/engine";
import { notFound } from "@signalbox/model";
import { summaryId } from "../pipelines/drafts.ts";
import type { Services } from "../services.ts";

/** How much is parked at each node of a pipeline, for the nodes that have any. */
export async function countParked({ engine, store, documents }: Services, id: string) {
  const entry = (await engine.catalog()).pipelines.get(id);
  if (!entry && !(await documents.get(summaryId(id)))) throw notFound("pipeline", id);
  const prefix = tallyIds.parked(id, "").slice(0, -'""'.length);
  const counts = ((await store.read([prefixQuery("tallies", prefix)]))[0] as TallyRow[]).filter(
    ({ amount }) => amount > 0,
  );

  const nodeOf = async (tallyId: string): Promise<string | undefined> => {
    if (tallyId.endsWith('"')) return JSON.parse(tallyId.slice(prefix.length));
    // A very long name is counted under its hash.
    const published = entry && (await engine.read.version(id, entry.version));
    return published?.file.nodes.find((node) => tallyIds.parked(id, node.id) === tallyId)?.id;
  };
  const nodes: { node: string; count: number }[] = [];
  for (const { id: tallyId, amount } of counts) {
    const node = await nodeOf(tallyId);
    if (node !== undefined) nodes.push({ node, count: amount });
  }
  return nodes;
}
