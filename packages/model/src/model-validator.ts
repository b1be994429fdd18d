import { format, hooks, type Schema, type ValidationResult, validate } from "@cfworker/json-schema";
import type { RE2JS } from "re2js";
import { isLongNumber } from "./file/long-numbers.ts";
import type { Json } from "./json.ts";
import { linearPattern } from "./linear-pattern.ts";
import { FORMATS } from "./model-formats.ts";
import { dynamicTarget, LinkedSchema } from "./model-references.ts";
import { keywordFault } from "./schema-shape.ts";
import type { ModelDeclaration } from "./signal.ts";

const linkedSchemas = new WeakMap<ModelDeclaration, LinkedSchema>();
const faults = new WeakMap<ModelDeclaration, string | undefined>();
const programs = new WeakMap<object, Map<string, RE2JS>>();

/** A program is kept for as long as the object that its pattern stands in. */
function programOf(source: string, owner: object): RE2JS {
  const known = programs.get(owner) ?? new Map<string, RE2JS>();
  const program = known.get(source) ?? linearPattern(source);
  programs.set(owner, known.set(source, program));
  return program;
}

/** A whole number past 2^53 is held as text, and is still a number to a schema that asks for one. */
function isNumber(value: unknown, schema: Schema): boolean {
  if (!isLongNumber(value)) return false;
  const { type, minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf } = schema;
  if (type) return ![type].flat().includes("string");
  return (minimum ?? maximum ?? exclusiveMinimum ?? exclusiveMaximum ?? multipleOf) !== undefined;
}

// `hooks` comes from our patch of the validator.
Object.assign(hooks, { pattern: programOf, isNumber, dynamicTarget } satisfies typeof hooks);
Object.assign(format, FORMATS);

function linked(model: ModelDeclaration): LinkedSchema {
  const schema = linkedSchemas.get(model) ?? new LinkedSchema(model.schema);
  linkedSchemas.set(model, schema);
  return schema;
}

export function validateByModel(model: ModelDeclaration, value: Json): ValidationResult {
  const { root, lookup } = linked(model);
  return validate(value, root, "2020-12", lookup);
}

function patternFault({ parts }: LinkedSchema): string | undefined {
  const sources = [...parts].flatMap(({ pattern, patternProperties }) => [
    ...(typeof pattern === "string" ? [pattern] : []),
    ...Object.keys(patternProperties ?? {}),
  ]);
  for (const source of new Set(sources)) {
    try {
      linearPattern(source);
    } catch (error) {
      return `cannot use the pattern /${source}/ (${(error as Error).message})`;
    }
  }
  return undefined;
}

function faultOf(model: ModelDeclaration): string | undefined {
  const keyword = keywordFault(model.schema);
  if (keyword) return `is not valid JSON Schema: ${keyword}`;
  try {
    return linked(model).referenceFault() ?? patternFault(linked(model));
  } catch (error) {
    const repeated = /^Duplicate schema URI ".*\/(.*)"/.exec((error as Error).message)?.[1];
    return repeated === undefined
      ? "has an `$id` or a `$ref` that is no URI"
      : `gives two schemas the id "${repeated}"`;
  }
}

/** Says why a Model must not be declared: it is no JSON Schema, a reference leads nowhere, or a pattern cannot run. */
export function modelSchemaFault(name: string, model: ModelDeclaration): string | undefined {
  if (!faults.has(model)) faults.set(model, faultOf(model));
  return faults.get(model) && `The Model "${name}" ${faults.get(model)}.`;
}
