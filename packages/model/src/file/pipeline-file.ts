import { Fault } from "../fault.ts";
import { isJsonObject } from "../json.ts";
import { LIMITS } from "../limits.ts";
import { type PipelineFile, pipelineFileSchema } from "../pipeline.ts";
import { checkShape } from "./check-shape.ts";
import { readJson } from "./read-json.ts";

const FORMAT = pipelineFileSchema.shape.format.value;

/** Checks that a JSON value has the shape of a pipeline file, or throws a Fault. */
export function toPipelineFile(value: unknown): PipelineFile {
  if (isJsonObject(value)) {
    const { format, nodes } = value;
    if (typeof format === "number" && Number.isInteger(format) && format > FORMAT) {
      const advice = `This release reads format ${FORMAT}; upgrade Signalbox to open it.`;
      throw new Fault("newer-format", `The pipeline file has format ${format}. ${advice}`);
    }
    if (Array.isArray(nodes) && nodes.length > LIMITS.nodes) {
      throw new Fault("too-many-nodes", `The pipeline has ${nodes.length} nodes, and may have ${LIMITS.nodes}.`);
    }
  }
  return checkShape(pipelineFileSchema, value, "The pipeline file");
}

export const readPipelineFile = (source: string | Uint8Array): PipelineFile => toPipelineFile(readJson(source));

const byName = <Value>(fields: Record<string, Value> | undefined) =>
  fields && Object.fromEntries(Object.entries(fields).sort(([a], [b]) => (a < b ? -1 : 1)));

/**
 * The file with its keys in one order, however it was edited. Inside a config's values the order is the author's,
 * since it shows in outputs.
 */
export function inStableOrder(file: PipelineFile): PipelineFile {
  const nodes = file.nodes.map((node) => ({ ...node, config: byName(node.config) }));
  // Parsing puts the known keys in the schema's order.
  return pipelineFileSchema.parse({ ...file, nodes, signals: byName(file.signals), models: byName(file.models) });
}

/** The text of a file to keep in git. */
export const writePipelineFile = (file: PipelineFile): string => `${JSON.stringify(inStableOrder(file), null, 2)}\n`;
