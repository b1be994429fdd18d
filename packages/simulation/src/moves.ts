import { isLive } from "@signalbox/model";
import type { Situation } from "./situation.ts";
import { plainName, TWIN_VERSIONS, twinName } from "./twins.ts";

/** Moves any run to its twin or back. Without `mapped`, the move cannot know the new names. */
export function moveAnyRun(history: Situation, mapped: boolean) {
  const { chance, disk, engine, world } = history;
  const run = chance.any(disk.rows("runs").filter(({ status }) => isLive(status) || status === "failed"));
  if (!run) return undefined;
  const isOnTwin = run.version <= TWIN_VERSIONS;
  const to = isOnTwin ? run.version + TWIN_VERSIONS : ((run.version - 1) % 2) + 1;
  if (to > history.versionOf(run.pipeline)) return undefined;
  const names = world.fileOf(run).nodes.map(({ id }) => [id, isOnTwin ? plainName(id) : twinName(id)]);
  const options = { to, from: run.version, nodes: mapped ? Object.fromEntries(names) : {} };
  history.log("move", run.id, "to", to, { mapped });
  return engine.orderMove(run.pipeline, options, { kind: "server" }).then((order) => engine.move(run.id, order));
}
