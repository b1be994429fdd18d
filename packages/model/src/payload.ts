import type { OutputUnit } from "@cfworker/json-schema";
import { isLongNumber } from "./file/long-numbers.ts";
import { asObject, isJsonObject, type Json, type JsonSchema, ownField } from "./json.ts";
import { validateByModel } from "./model-validator.ts";
import type { Declarations, ModelDeclaration, Param } from "./signal.ts";

/** Says where a value departs from a Model. `path` is what the message calls the value. */
export function modelFault(model: ModelDeclaration, value: Json, path: string): string | undefined {
  let innermost: OutputUnit | undefined;
  try {
    innermost = validateByModel(model, value).errors.at(-1);
  } catch (error) {
    // A Model that an earlier release saved may have a broken `$ref`.
    const [cause] = (error as Error).message.split(/\.?\s*(?:\n|Absolute URI|$)/, 1);
    return `${path} cannot be checked against its Model, whose schema may be at fault (${cause})`;
  }
  if (!innermost) return undefined;
  return `${path}${decodeURI(innermost.instanceLocation.slice(1)).replaceAll("/", ".")}: ${innermost.error}`;
}

/** A Model that was given the name "file" before that was a type keeps its meaning. */
export const isFileType = (type: string, models: Declarations["models"]): boolean =>
  type === "file" && !models.has(type);

const FILE: JsonSchema = {
  type: "object",
  title: "file",
  properties: {
    filename: { type: "string" },
    type: { type: "string" },
    size: { type: "integer" },
    base64: { type: "string" },
  },
  required: ["base64"],
};

function itemFault(type: string, value: Json, path: string, models: Declarations["models"]): string | undefined {
  if ((type === "integer" || type === "number") && isLongNumber(value)) return undefined;
  if (type === "integer") return Number.isInteger(value) ? undefined : `${path} must be a whole number`;
  if (type === "string" || type === "number" || type === "boolean") {
    return typeof value === type ? undefined : `${path} must be a ${type}`;
  }
  if (isFileType(type, models))
    return typeof asObject(value).base64 === "string" ? undefined : `${path} must be a file: {filename, type, base64}`;
  const model = type === "any" ? undefined : models.get(type);
  return model && modelFault(model, value, path);
}

/** Says where a payload departs from a signal's parameters. Further fields are allowed. */
export function payloadFault(
  params: readonly Param[],
  payload: Json,
  models: Declarations["models"],
): string | undefined {
  if (!isJsonObject(payload)) return params.length > 0 ? "the payload must be an object" : undefined;
  for (const { name, type, list, optional } of params) {
    const value = ownField(payload, name);
    if (optional && (value ?? null) === null) continue;
    if (value === undefined) return `${name} is missing`;
    if (list && !Array.isArray(value)) return `${name} must be a list`;
    for (const [index, item] of (list ? (value as Json[]) : [value]).entries()) {
      const fault = itemFault(type, item, list ? `${name}[${index}]` : name, models);
      if (fault) return fault;
    }
  }
  return undefined;
}

/** A boolean parameter with this name makes an answer an approval or a rejection. */
export const VERDICT = "approved";

export function verdictIn(payload: Json): boolean | undefined {
  const verdict = isJsonObject(payload) ? ownField(payload, VERDICT) : undefined;
  return typeof verdict === "boolean" ? verdict : undefined;
}

/** The parameters as they apply to an answer: a rejection needs none but its verdict. */
export function paramsNeededFor(params: readonly Param[], payload: Json): readonly Param[] {
  const rejects = verdictIn(payload) === false && params.some(({ name }) => name === VERDICT);
  return rejects ? params.map((param) => ({ ...param, optional: true })) : params;
}

/** The type of a parameter's pin. A Model's has the Model's name as its `title`. */
export function paramType({ type, list }: Param, models: Declarations["models"]): JsonSchema {
  const builtIn = type === "string" || type === "number" || type === "integer" || type === "boolean";
  const named = isFileType(type, models) ? FILE : { ...models.get(type)?.schema, title: type };
  const item: JsonSchema = builtIn ? { type } : type === "any" ? {} : named;
  return list ? { type: "array", items: item } : item;
}

/** The type of a payload with these parameters. With none, a payload is any value. */
export function payloadType(params: readonly Param[], models: Declarations["models"]): JsonSchema {
  if (params.length === 0) return {};
  return {
    type: "object",
    properties: Object.fromEntries(params.map((param) => [param.name, paramType(param, models)])),
    required: params.filter((param) => !param.optional).map((param) => param.name),
  };
}
