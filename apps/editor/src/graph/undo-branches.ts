import type { PipelineFile } from "@signalbox/model";
import { pinOf } from "./wiring.ts";

const NONE: ReadonlySet<string> = new Set();
const known = new WeakMap<PipelineFile["edges"], ReadonlySet<string>>();

/** The nodes that run only to undo something. */
export function undoNodesOf({ edges }: Pick<PipelineFile, "edges">): ReadonlySet<string> {
  if (!known.has(edges)) known.set(edges, edges.some((edge) => pinOf(edge) === "undo") ? behindUndoPins(edges) : NONE);
  return known.get(edges) ?? NONE;
}

function behindUndoPins(edges: PipelineFile["edges"]): Set<string> {
  const targets = new Map<string, string[]>();
  for (const edge of edges)
    if (pinOf(edge) !== "undo") targets.set(edge.from, [...(targets.get(edge.from) ?? []), edge.to]);
  const entered = new Set(edges.map(({ to }) => to));
  const reach = (found: Set<string>) => {
    for (const node of found) for (const next of targets.get(node) ?? []) found.add(next);
    return found;
  };
  const usual = reach(new Set([...targets.keys()].filter((node) => !entered.has(node))));
  const undoing = reach(new Set(edges.filter((edge) => pinOf(edge) === "undo").map(({ to }) => to)));
  return new Set([...undoing].filter((node) => !usual.has(node)));
}
