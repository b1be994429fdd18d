import { asObject, isJsonObject, type Json, type JsonObject, type JsonSchema, setField } from "@signalbox/model";
import type { SampleBook } from "./samples.ts";
import { fieldOf, mapTexts } from "./symbols.ts";

/** Past these many payloads, further parameters stay unknown: the first if expressions name them, else the second. */
const MOST_IF_NAMED = 32;
const MOST_OTHERWISE = 4;
const DEEPEST = 4;

const SAMPLES: Record<string, Json> = { number: 1, integer: 1, boolean: true, array: [], object: {} };

/** A field that has only a few possible values. */
interface Choice {
  symbol: string;
  path: string[];
  values: Json[];
}

export interface Payload {
  value: Json;
  /** The values that were chosen, as in "approved: true". */
  chosen: string[];
}

interface PayloadReads {
  /** Every name that stands in some expression's path. */
  names: ReadonlySet<string>;
  /** The paths that are read from this payload, which may go beyond its declared fields. */
  paths: string[][];
}

function fewValues(schema: JsonSchema): Json[] | undefined {
  if (Array.isArray(schema.enum) && schema.enum.length > 0) return schema.enum;
  if (schema.const !== undefined) return [schema.const];
  return schema.type === "boolean" ? [true, false] : undefined;
}

/** The payloads to try for a type: one for each mix of its boolean and enum fields, with symbols for the rest. */
export function payloadsOf(type: JsonSchema, whole: string, reads: PayloadReads, book: SampleBook): Payload[] {
  const choices: Choice[] = [];
  const shape = (schema: JsonSchema, path: string[], optional: boolean): Json => {
    const own = path.length > 0 ? fieldOf(whole, path) : whole;
    const values = fewValues(schema);
    if (values) choices.push({ symbol: own, path, values: optional ? [...values, null] : values });
    if (values || optional || !isJsonObject(schema.properties) || path.length >= DEEPEST) {
      const sample = path.length === 0 ? {} : schema.type === "string" ? path.at(-1) : SAMPLES[String(schema.type)];
      book.suggest(own, values ?? (sample === undefined ? [] : [sample]));
      return own;
    }
    const read = reads.paths.filter((other) => path.every((step, index) => other[index] === step));
    const names = new Set([...Object.keys(schema.properties), ...read.flatMap((other) => other[path.length] ?? [])]);
    const required = Array.isArray(schema.required) ? schema.required : [];
    const fields: JsonObject = {};
    for (const name of names) {
      setField(fields, name, shape(asObject(schema.properties[name]), [...path, name], !required.includes(name)));
    }
    return fields;
  };
  let payloads: Payload[] = [{ value: shape(type, [], false), chosen: [] }];
  const isNamed = ({ path }: Choice) => reads.names.has(path.at(-1) ?? "");
  for (const choice of choices.sort((a, b) => Number(isNamed(b)) - Number(isNamed(a)))) {
    if (payloads.length * choice.values.length > (isNamed(choice) ? MOST_IF_NAMED : MOST_OTHERWISE)) continue;
    payloads = payloads.flatMap(({ value, chosen }) =>
      choice.values.map((one) => ({
        value: mapTexts(value, (text) => (text === choice.symbol ? one : text)),
        chosen: [...chosen, `${choice.path.join(".")}: ${JSON.stringify(one)}`],
      })),
    );
  }
  return payloads;
}
