// Readers of a config as it stands in a draft, where any field may be missing or of the wrong type.
import { isJsonObject, type Json, type JsonObject, ownField, type Param, paramSchema } from "@signalbox/model";
import type { Mistake, SignalUse } from "../definition.ts";

export type Path = readonly (string | number)[];

export const textOf = (value: Json | undefined): string | undefined =>
  typeof value === "string" && value !== "" ? value : undefined;

/** The rows of a list field, each at its own index. */
export const rowsOf = (value: Json | undefined): JsonObject[] =>
  Array.isArray(value) ? value.map((row) => (isJsonObject(row) ? row : {})) : [];

/** The rows of a list of parameters that are complete enough to use. */
export const paramsIn = (rows: Json | undefined): Param[] =>
  rowsOf(rows).flatMap((row) => paramSchema.safeParse(row).data ?? []);

function partOf(value: Json | undefined, step: string | number): Json | undefined {
  if (Array.isArray(value)) return value[Number(step)];
  return isJsonObject(value) ? ownField(value, String(step)) : undefined;
}

export const valueAt = (value: Json, path: Path): Json | undefined => path.reduce<Json | undefined>(partOf, value);

/** The use that a config, or one row of it, makes of its `signal`. */
export function signalUse({ signal, key }: JsonObject, role: SignalUse["role"]): SignalUse[] {
  const name = textOf(signal);
  return name ? [{ signal: name, role, ...(key !== undefined && { key }) }] : [];
}

/** The names of rows that each give the node a pin: once each, and none that a fixed pin has. */
export function pinNames(rows: Json | undefined, reserved: readonly string[]): string[] {
  const names = new Set(rowsOf(rows).flatMap((row) => textOf(row.name) ?? []));
  return [...names].filter((name) => !reserved.includes(name));
}

export function pinNameMistakes(written: JsonObject, list: string, reserved: readonly string[]): Mistake[] {
  const seen = new Set<string>();
  return rowsOf(written[list]).flatMap((row, index) => {
    const name = textOf(row.name);
    if (name === undefined) return [];
    const field = `${list}.${index}.name`;
    if (reserved.includes(name))
      return { field, message: `This node already has a pin "${name}". Choose another name.` };
    if (seen.has(name)) return { field, message: `Two ${list} are named "${name}". Rename one of them.` };
    seen.add(name);
    return [];
  });
}
