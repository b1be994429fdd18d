import type { PipelineFile } from "@signalbox/model";
import type { SignalDetail } from "@signalbox/model/api";
import { closestName, signalUses } from "@signalbox/nodes";
import { registry } from "../../../graph/registry.ts";
import { nodesById } from "../../../graph/wiring.ts";
import { type KeyedUse, keyMismatch } from "./key-mismatch.ts";

export interface PlacedUse extends KeyedUse {
  pipeline: string;
  pipelineName: string;
  node: string;
  /** Only another pipeline's draft has it. */
  draft?: boolean;
}

/** Every use of every signal: in this pipeline as it is being edited, and in the others as the server has them. */
export function allUses(pipeline: string, file: PipelineFile, signals: readonly SignalDetail[]): PlacedUse[] {
  const here = signalUses(file, registry).map((use): PlacedUse => {
    const namesRun = nodesById(file).get(use.node)?.config?.runId !== undefined;
    return { ...use, pipeline, pipelineName: file.name, keyImplied: namesRun };
  });
  const elsewhere = signals.flatMap(({ name, uses }) =>
    uses.filter((use) => use.pipeline !== pipeline).map((use): PlacedUse => ({ ...use, signal: name })),
  );
  const uses = [...here, ...elsewhere];
  const sessions = new Set(uses.filter(({ role }) => role === "session").map((use) => use.pipeline));
  return uses.map((use) => (use.role !== "emit" && sessions.has(use.pipeline) ? { ...use, keyImplied: true } : use));
}

export interface OtherSide {
  counterparts: (PlacedUse & { mismatch?: string })[];
  /** If there are none, a signal of nearly the same name that has some. */
  meant?: string;
}

/** Who listens to an emit, or who emits to a listener. */
export function otherSideOf(use: PlacedUse, uses: readonly PlacedUse[]): OtherSide {
  const emits = use.role === "emit";
  const opposite = uses.filter(({ role }) => (role === "emit") !== emits);
  const counterparts = opposite
    .filter(({ signal }) => signal === use.signal)
    .map((other) => ({ ...other, mismatch: emits ? keyMismatch(use, other) : keyMismatch(other, use) }));
  if (counterparts.length > 0) return { counterparts };
  return { counterparts, meant: closestName(use.signal, new Set(opposite.map(({ signal }) => signal))) };
}
