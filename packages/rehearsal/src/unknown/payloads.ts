import { asObject, isJsonObject, type Json, type JsonObject, type JsonSchema } from "@signalbox/model";
import type { Guesser } from "./guesses.ts";
import type { NamesInUse } from "./names-in-use.ts";
import { opened, restOf, shownFields } from "./open-objects.ts";
import { LEFT_OUT } from "./samples.ts";
import { fieldOf } from "./symbols.ts";

/** Past these many payloads, further parameters stay unknown: the first if expressions name them, else the second. */
const MOST_IF_NAMED = 32;
const MOST_OTHERWISE = 4;
const DEEPEST = 4;

const SAMPLES: Record<string, Json> = { number: 1, integer: 1, boolean: true, array: [], object: {} };

/** A field that has only a few possible values, or whose absence a node would refuse. */
interface Choice {
  path: string[];
  values: Json[];
  /** Whether they are all real values. If not, the first stands for any that is there. */
  few: boolean;
  /** While it stays unknown, it is taken to be there. */
  hidesRefusal: boolean;
}

export interface Payload {
  value: Json;
  /** The values that were chosen, as in "approved: true". */
  chosen: string[];
}

const typesOf = ({ type }: JsonSchema): Json[] => [type ?? []].flat();

/** Its one type beside null, if it has just one. */
function soleType(schema: JsonSchema): Json | undefined {
  const types = typesOf(schema).filter((type) => type !== "null");
  return types.length === 1 ? types[0] : undefined;
}

/** Those other than a null that its `type` allows. */
function fewValues(schema: JsonSchema): Json[] | undefined {
  if (Array.isArray(schema.enum) && schema.enum.length > 0) return schema.enum;
  if (schema.const !== undefined) return [schema.const];
  return soleType(schema) === "boolean" ? [true, false] : undefined;
}

const allowsNull = (schema: JsonSchema): boolean =>
  schema.enum === undefined && schema.const === undefined && typesOf(schema).includes("null");

function sampleOf(schema: JsonSchema, name: string | undefined): Json[] {
  if (name === undefined) return [{}];
  const type = typesOf(schema).find((one) => one !== "null");
  const sample = type === "string" ? name : SAMPLES[String(type)];
  return sample === undefined ? [] : [sample];
}

/** Undefined if the payload has no such field, as when the object around it is missing or stays unknown. */
function withField(whole: Json | undefined, [name, ...deeper]: string[], value: Json): Json | undefined {
  if (name === undefined) return value;
  if (!isJsonObject(whole) || !Object.hasOwn(whole, name)) return undefined;
  const field = withField(whole[name], deeper, value);
  if (field !== LEFT_OUT) return field === undefined ? undefined : { ...whole, [name]: field };
  const others = Object.fromEntries(shownFields(whole).filter(([other]) => other !== name));
  const rest = restOf(whole);
  return rest ? opened(others, rest.whole, [...rest.lacks, name]) : others;
}

function inWords({ path, few }: Choice, value: Json): string[] {
  if (value === LEFT_OUT) return [`no ${path.join(".")}`];
  return few || value === null ? [`${path.join(".")}: ${JSON.stringify(value)}`] : [];
}

/**
 * The payloads to try for a type: one for each mix of its choices, with symbols for the rest. With `ofParams`, its
 * fields are parameters, which can also be null where they are optional.
 */
export function payloadsOf(
  type: JsonSchema,
  whole: string,
  { read, needed }: NamesInUse,
  guesser: Guesser,
  ofParams: boolean,
): Payload[] {
  const choices: Choice[] = [];

  const shapeFields = (schema: JsonSchema, path: string[], own: string): JsonObject => {
    const required = Array.isArray(schema.required) ? schema.required : [];
    const declared = Object.entries(asObject(schema.properties));
    const fields = Object.fromEntries(
      declared.map(([name, field]) => [name, shape(asObject(field), [...path, name], !required.includes(name))]),
    );
    const isExact =
      schema.additionalProperties === false &&
      schema.patternProperties === undefined &&
      declared.every(([name]) => required.includes(name));
    return isExact ? fields : opened(fields, own);
  };

  const shape = (schema: JsonSchema, path: string[], optional: boolean): Json => {
    const own = path.length > 0 ? fieldOf(whole, path) : whole;
    const values = fewValues(schema);
    const isNullable = allowsNull(schema) || (optional && ofParams && path.length === 1);
    const missing: Json[] = [...(optional ? [LEFT_OUT] : []), ...(isNullable ? [null] : [])];
    guesser.book.suggest(own, [...(values ?? sampleOf(schema, path.at(-1))), ...missing]);
    const place = choices.length;
    const hasFields = !values && isJsonObject(schema.properties) && path.length < DEEPEST;
    // Even an object that stays unknown needs samples for its fields.
    const fields = hasFields ? shapeFields(schema, path, own) : own;
    const present = soleType(schema) === "object" ? fields : own;
    const hidesRefusal = missing.length > 0 && needed.has(path.at(-1) ?? "");
    if (!values && !hidesRefusal) return missing.length > 0 ? own : present;
    // It goes before the choices among its own fields.
    choices.splice(place, 0, {
      path,
      values: [...new Set([...(values ?? [present]), ...missing])],
      hidesRefusal,
      few: values !== undefined,
    });
    return own;
  };

  let payloads: Payload[] = [{ value: shape(type, [], false), chosen: [] }];
  const isNamed = ({ path }: Choice) => read.has(path.at(-1) ?? "");
  for (const choice of choices.sort((a, b) => Number(isNamed(b)) - Number(isNamed(a)))) {
    const mixes = payloads.flatMap((payload) => {
      const tried = choice.values.flatMap((one) => {
        const value = withField(payload.value, choice.path, one);
        return value === undefined ? [] : { value, chosen: [...payload.chosen, ...inWords(choice, one)] };
      });
      return tried.length > 0 ? tried : payload;
    });
    if (mixes.length <= (isNamed(choice) ? MOST_IF_NAMED : MOST_OTHERWISE)) payloads = mixes;
    else if (choice.hidesRefusal) {
      guesser.leaveOut(`${fieldOf(whole, choice.path)} can be missing, which was not tried.`);
    }
  }
  return payloads;
}
