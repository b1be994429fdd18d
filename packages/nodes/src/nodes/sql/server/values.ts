/* PostgreSQL's values as JSON, and back. Whatever JSON could not hold exactly stays the text that PostgreSQL gives. */
import { Fault, isJsonObject, type Json, LIMITS, quoteLongNumbers } from "@signalbox/model";
import { readJsonInSlices } from "@signalbox/model/file";
import pg from "pg";
import { SMALL_BYTES } from "../../../server/memory.ts";

const { BOOL, BYTEA, FLOAT4, FLOAT8, INT2, INT4, JSON: JSON_TEXT, JSONB, OID, TEXT, VARCHAR } = pg.types.builtins;

type Parse = (text: string) => Json;

const driversParser = (oid: number) => pg.types.getTypeParser(oid) as (text: string) => unknown;
const asText: Parse = (text) => text;
const asNumber: Parse = (text) => (Number.isFinite(Number(text)) ? Number(text) : text);
const asJson: Parse = (text) => JSON.parse(quoteLongNumbers(text));

const PARSERS: Record<number, Parse> = {
  [BOOL]: (text) => text === "t",
  [BYTEA]: (text) => ({ base64: (driversParser(BYTEA)(text) as Buffer).toString("base64") }),
  [INT2]: asNumber,
  [INT4]: asNumber,
  [OID]: asNumber,
  [FLOAT4]: asNumber,
  [FLOAT8]: asNumber,
  [JSON_TEXT]: asJson,
  [JSONB]: asJson,
};

const TEXT_ARRAY = 1009;
/** The built-in types of arrays, each with that of its items if those are not read as text. From `pg_type`. */
const ARRAYS: Record<number, number> = {
  ...Object.fromEntries(
    [
      143,
      651,
      791,
      1002,
      1003,
      TEXT_ARRAY,
      1014,
      1015,
      1016,
      1040,
      1041,
      1115,
      1182,
      1183,
      1185,
      1187,
      1231,
      1270,
      2951,
    ].map((oid) => [oid, TEXT]),
  ),
  199: JSON_TEXT,
  1000: BOOL,
  1001: BYTEA,
  1005: INT2,
  1007: INT4,
  1021: FLOAT4,
  1022: FLOAT8,
  1028: OID,
  3807: JSONB,
};

type Texts = string | null | Texts[];

export function parserOf(type: number): Parse {
  const itemType = ARRAYS[type];
  if (itemType === undefined) return PARSERS[type] ?? asText;
  const parse = parserOf(itemType);
  const items = (texts: Texts): Json =>
    texts === null ? null : Array.isArray(texts) ? texts.map(items) : parse(texts);
  return (text) => items(driversParser(TEXT_ARRAY)(text) as Texts);
}

/** One cell can hold a whole result, as with `json_agg`. A text past the limit may still fit without its spaces. */
export const isLongJson = (type: number, { length }: string): boolean =>
  length > SMALL_BYTES && length <= LIMITS.valueBytes && PARSERS[type] === asJson;

export const readLongJson = (text: string): Promise<Json> =>
  readJsonInSlices(text, "A value of the rows").catch(({ message }) => {
    throw new Fault("value-too-large", message);
  });

/** A column whose name is taken, as in a join, gets `_2`, `_3` and so on. */
export function distinctNames(names: string[]): string[] {
  const [taken, seen] = [new Set(names), new Set<string>()];
  return names.map((name) => {
    let own = name;
    for (let number = 2; seen.has(name) && taken.has(own); number++) own = `${name}_${number}`;
    seen.add(name);
    taken.add(own);
    return own;
  });
}

/** Only the type of its parameter says whether a list is an array or JSON, and whether an object is a file. */
export const needsType = (value: Json): boolean => typeof value === "object" && value !== null;

/** In the form that the driver takes, which writes a list as an array and an object as JSON. */
export function toParameter(value: Json, type: number | undefined): unknown {
  if (type === BYTEA && isJsonObject(value) && typeof value.base64 === "string")
    return Buffer.from(value.base64, "base64");
  const takesJson = [JSON_TEXT, JSONB, TEXT, VARCHAR].some((one) => one === type);
  return takesJson && Array.isArray(value) ? JSON.stringify(value) : value;
}
