import { Fault } from "../fault.ts";
import { isJsonObject } from "../json.ts";
import { LIMITS } from "../limits.ts";
import { type PipelineFile, pipelineFileSchema } from "../pipeline.ts";
import { checkShape } from "./check-shape.ts";
import { readJson } from "./read-json.ts";
import { refuseRepeatedFields } from "./written-json.ts";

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

export function readPipelineFile(source: string | Uint8Array, what = "The file"): PipelineFile {
  const file = toPipelineFile(readJson(source, what));
  // Last, since it is the slowest of the checks.
  refuseRepeatedFields(source, what);
  return file;
}

/** The text of a file to keep in git. Parsing puts the format's own keys in one order, however it was edited. */
export const writePipelineFile = (file: PipelineFile): string =>
  `${JSON.stringify(pipelineFileSchema.parse(file), null, 2)}\n`;
