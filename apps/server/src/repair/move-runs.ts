import type { MoveOptions, MoveOutcome } from "@signalbox/engine";
import { type Actor, sumOfPreviews } from "@signalbox/model";
import type { Checked, MovePreview, MoveResult } from "@signalbox/model/api";
import { findRunIds } from "@signalbox/store";
import { pageById } from "../http/page.ts";
import { RUNS_IN_A_COMMIT, RUNS_IN_A_REQUEST } from "../operations/bulk.ts";
import { toRunFilter } from "../operations/run-filter.ts";
import type { Services } from "../services.ts";

/** Such a run has ended since the page was read, or is of no published version. */
const NOT_MEANT = ["run-ended", "not-found", "test-run"];

function previewOf(to: number, { outcome, from: version, effects }: MoveOutcome): MovePreview {
  const moves = outcome === "moved";
  const counts = { moving: Number(moves), staying: Number(!moves) };
  const waits = [...((moves && effects?.waits) || [])];
  return {
    to,
    nodes: [...(effects?.standsAt ?? [])].map(([node, name = null]) => ({ version, node, to: name, ...counts })),
    versions: [{ version, ...counts }],
    waits: waits.flatMap(([node, changes]) => [...changes].map((change) => ({ node, change, runs: 1 }))),
    timingOut: Number(moves && effects?.timesOut),
  };
}

/** Moves one page of runs. */
export async function moveRuns(
  { engine, store }: Services,
  { to, before, version, runId, nodes, outputs, dryRun, cursor, ...filters }: Checked<"POST /api/bulk/move", "body">,
  by: Actor,
): Promise<MoveResult> {
  const isTime = typeof to === "string" && to !== "latest";
  const order = await engine.orderMove(
    filters.pipeline,
    { to: isTime ? undefined : to, from: version, nodes, outputs, dryRun },
    by,
  );
  const filter = {
    ...toRunFilter({ ...filters, to: isTime ? to : before }, "move"),
    ids: runId === undefined ? undefined : [runId],
  };
  const { rows: ids, next } = await findRunIds(store, filter, pageById({ limit: RUNS_IN_A_REQUEST, cursor }));
  const reply: MoveResult = { changed: 0, refused: [], next };
  const previews: MovePreview[] = [];

  const move = async (id: string) => {
    const moved = await engine.move(id, order);
    const { outcome, fault } = moved;
    if (outcome === "left" || (fault && NOT_MEANT.includes(fault.code))) return;
    if (fault)
      reply.refused.push({
        runId: id,
        code: fault.code,
        detail: fault.message,
        node: fault.details?.node as string | undefined,
      });
    else reply.changed++;
    if (dryRun) previews.push(previewOf(order.to, moved));
  };
  for (let from = 0; from < ids.length; from += RUNS_IN_A_COMMIT)
    await Promise.all(ids.slice(from, from + RUNS_IN_A_COMMIT).map(move));
  return { ...reply, preview: dryRun ? sumOfPreviews(order.to, previews) : undefined };
}

/** A run that could not be retried is not moved either. */
export async function moveBeforeRetry(
  { engine }: Services,
  runId: string,
  { force, ...options }: MoveOptions & { force?: boolean },
  by: Actor,
): Promise<void> {
  const { pipeline, refusal } = await engine.planRetry(runId);
  // The new version may give it more time.
  const mayPass = refusal?.code === "run-timeout" || (force && refusal?.code === "given-up");
  if (refusal && !mayPass) throw refusal;
  const { fault } = await engine.move(runId, await engine.orderMove(pipeline, options, by));
  if (fault) throw fault;
}
