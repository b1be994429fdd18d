/* A run that can wait for another by its id holds each run whose id it comes to know, so that retention keeps that. */
import type { Json, PipelineFile } from "@signalbox/model";
import type { NodeRegistry } from "@signalbox/nodes";
import { idsIn } from "../batch/ids.ts";
import { textsIn } from "../catalog/compiled-version.ts";
import type { Values } from "./values.ts";

export function holdRunsIn(values: Pick<Values, "hold">, holder: string, value: Json): void {
  for (const text of textsIn(value)) for (const id of idsIn(text)) if (id !== holder) values.hold(holder, id);
}

export function holdRunsNamedBy(
  values: Pick<Values, "hold">,
  holder: string,
  file: PipelineFile,
  registry: NodeRegistry,
): void {
  if (!file.nodes.some(({ type, config = {} }) => registry.get(type)?.awaitsRunById?.(config))) return;
  holdRunsIn(
    values,
    holder,
    file.nodes.map(({ config = null }) => config),
  );
}
