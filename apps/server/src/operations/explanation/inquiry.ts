import type { Catalog } from "@signalbox/engine";
import type { Firing } from "@signalbox/model";
import type { Services } from "../../services.ts";
import { quoted } from "./wording.ts";

/** A firing that is being explained, with what is needed to look into it. */
export interface Inquiry extends Pick<Services, "engine" | "store"> {
  catalog: Catalog;
  firing: Firing;
  firedAt: number;
}

/** The published nodes that start on a signal, handle it or wait for it, with their pipelines. */
export const listenersOf = ({ pipelines }: Catalog, signal: string) =>
  [...pipelines.values()].flatMap((entry) =>
    entry.uses.filter((use) => use.signal === signal && use.role !== "emit").map((use) => ({ ...use, entry })),
  );

/** How the emit was narrowed, if that left out a wait at this place. */
export function narrowedFrom(firing: Firing, place: { pipeline: string; node: string; runId?: string }) {
  if (firing.runId !== undefined && firing.runId !== place.runId) return `the run ${firing.runId}`;
  if ((firing.pipeline ?? place.pipeline) !== place.pipeline) return `the pipeline ${quoted(firing.pipeline ?? "")}`;
  return (firing.node ?? place.node) === place.node ? undefined : `the node ${quoted(firing.node ?? "")}`;
}
