import { isJsonObject, type Json, type JsonObject } from "@signalbox/model";
import { isSymbol } from "./symbols.ts";

/*
 * An object from outside may have more fields than it declares. It says so in one field of its own, which goes
 * wherever the engine takes the object: into `vars`, an emit or another run.
 */

const REST = "…";

interface Rest {
  /** The symbol of the whole object, after which its further fields are named. */
  whole: string;
  /** The fields that it is known not to have. */
  lacks: string[];
}

export const opened = (fields: JsonObject, whole: string, lacks: string[] = []): JsonObject => ({
  ...fields,
  [REST]: [whole, ...lacks],
});

export function restOf(value: Json | undefined): Rest | undefined {
  const mark = isJsonObject(value) ? value[REST] : undefined;
  if (!Array.isArray(mark) || !isSymbol(mark[0])) return undefined;
  return { whole: mark[0], lacks: mark.slice(1).map(String) };
}

/** Whether it is open to a field that it does not show. */
export const mayHide = (value: Json | undefined, name: string): boolean =>
  restOf(value)?.lacks.includes(name) === false && !Object.hasOwn(value as JsonObject, name);

export const shownFields = (value: JsonObject): [string, Json][] =>
  Object.entries(value).filter(([name]) => name !== REST || !restOf(value));

/** A copy for people, or for a schema. An object of which nothing is known becomes its symbol. */
export function closed(value: Json): Json {
  if (Array.isArray(value)) return value.map(closed);
  if (!isJsonObject(value)) return value;
  const [rest, fields] = [restOf(value), shownFields(value)];
  if (rest && fields.length + rest.lacks.length === 0) return rest.whole;
  return Object.fromEntries(fields.map(([name, field]) => [name, closed(field)]));
}
