import { Fault, type Json } from "@signalbox/model";
import type { Resumption, StartRun } from "@signalbox/nodes";
import { createRun, loadSource, type Origin } from "./create.ts";
import type { LoadedRun } from "./loaded-run.ts";
import { checkedMetadata } from "./metadata.ts";
import { manualStart, startable } from "./start.ts";
import type { Step } from "./step.ts";

/** What a run hands on to a run that it starts. */
export function originOf(run: LoadedRun, metadata: Json | undefined): Origin {
  const { hops = 0, root, alert, traceparent } = run.state.lineage;
  return {
    by: { kind: "run", name: run.id },
    parentRunId: run.id,
    metadata: metadata === undefined ? run.body.metadata : checkedMetadata(metadata, run.batch.catalog),
    lineage: { hops: hops + 1, root: hops === 0 ? run.id : root, alert, traceparent },
    realm: run.body.realm,
  };
}

export function startChild({ run }: Step, { pipeline, payload, metadata, awaited }: StartRun): Resumption {
  const { batch, state } = run;
  const origin = originOf(run, metadata);
  if (awaited) Object.assign(origin.lineage, { depth: (state.lineage.depth ?? 0) + 1, senders: state.lineage.senders });
  batch.services.chains.refuseLoop(origin.lineage);
  const entry = batch.catalog.pipelines.get(pipeline);
  if (!entry) throw new Fault("unknown-pipeline", `There is no published pipeline "${pipeline}".`);
  const source = loadSource(batch, startable(entry));
  return { from: "start", started: createRun(batch, source, manualStart(source, payload), origin).id };
}
