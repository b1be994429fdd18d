import { type Declarations, type JsonSchema, type Param, paramType, payloadType } from "@signalbox/model";
import type { DataPin, ExecutionPin } from "../definition.ts";

export const OUT: ExecutionPin = { name: "out", label: "Out" };
export const ERROR: ExecutionPin = { name: "error", label: "Error" };

export const ANY: JsonSchema = {};
export const TEXT: JsonSchema = { type: "string" };
export const INTEGER: JsonSchema = { type: "integer" };
export const BOOLEAN: JsonSchema = { type: "boolean" };
export const KEY: JsonSchema = { type: ["string", "number"] };
export const listOf = (items: JsonSchema): JsonSchema => ({ type: "array", items });
export const mapOf = (values: JsonSchema): JsonSchema => ({ type: "object", additionalProperties: values });
export const objectOf = (properties: Record<string, JsonSchema>): JsonSchema => ({ type: "object", properties });
/** It may have further fields, so only a name that looks like a slip for one of its own is refused. */
export const withFurtherFields = (type: JsonSchema): JsonSchema => ({
  ...type,
  additionalProperties: true,
  refusesSlips: true,
});
export const ERROR_TYPE = objectOf({ code: TEXT, message: TEXT });

export const noPins = (): DataPin[] => [];
export const triggerPins = (): ExecutionPin[] => [OUT];
export const stepPins = (): ExecutionPin[] => [OUT, ERROR];

/** For a node whose effect can be undone, and the outputs that it has only in its Undo branch. */
export const undoablePins = (): ExecutionPin[] => [OUT, ERROR, { name: "undo", label: "Undo" }];
export const UNDO_OUTPUTS: DataPin[] = [
  { path: ["uncertain"], label: "uncertain", type: BOOLEAN },
  { path: ["idempotencyKey"], label: "idempotencyKey", type: TEXT },
];

export const dataPin = (name: string, type: JsonSchema, label = name): DataPin => ({ path: [name], label, type });
export const outputPins = (types: Record<string, JsonSchema>): DataPin[] =>
  Object.entries(types).map(([name, type]) => dataPin(name, type));

export const paramsOf = (signal: unknown, { signals }: Declarations): Param[] =>
  (typeof signal === "string" && signals.get(signal)?.params) || [];

export const paramPins = (params: readonly Param[], { models }: Declarations, field = "payload"): DataPin[] =>
  params.map((param) => ({ path: [field, param.name], label: param.name, type: paramType(param, models) }));

/** The whole payload, then each of its parameters. */
export const payloadPins = (params: readonly Param[], declarations: Declarations, field = "payload"): DataPin[] => [
  dataPin(field, payloadType(params, declarations.models)),
  ...paramPins(params, declarations, field),
];
