import { compiled, Fault, type JsonObject } from "@signalbox/model";
import type { NodeDefinition } from "../definition.ts";
import { toMistakes, wordIssue } from "./mistakes.ts";

/** Applies a node's schema to its evaluated config, and fills in the defaults. Payloads are not copied. */
export function checkedConfig(definition: NodeDefinition, evaluated: JsonObject): JsonObject {
  const { data } = compiled(definition.schema).safeParse(evaluated);
  if (data) return data;
  // Parsed again for the wording, so that the usual case pays nothing for it.
  const [issue] = definition.schema.safeParse(evaluated, { error: wordIssue }).error?.issues ?? [];
  const [mistake] = issue ? toMistakes(definition, evaluated, issue) : [];
  throw new Fault("invalid-config", mistake?.message ?? `${definition.title} is not set up.`);
}
