import { isJsonObject, type Json, ownField } from "@signalbox/model";
import type { Path } from "./written.ts";

/** A copy with the field set or, for undefined, left out. */
export function withField<Owner extends object, Name extends keyof Owner>(
  owner: Owner,
  name: Name,
  value: Owner[Name] | undefined,
): Owner {
  if (Object.hasOwn(owner, name) ? owner[name] === value : value === undefined) return owner;
  const copy = { ...owner, [name]: value };
  if (value === undefined) delete copy[name];
  return copy;
}

/** Sets or removes the value at a path, and shares all else with `owner`. */
export function withValueAt(owner: Json | undefined, path: Path, value: Json | undefined): Json | undefined {
  const [step, ...rest] = path;
  if (step === undefined) return value;
  if (Array.isArray(owner) || (typeof step === "number" && !isJsonObject(owner))) {
    const list = Array.isArray(owner) ? owner : [];
    const index = Math.min(Number(step), list.length);
    const item = withValueAt(list[index], rest, value);
    if (item === list[index]) return owner;
    return item === undefined ? list.toSpliced(index, 1) : list.toSpliced(index, 1, item);
  }
  const fields = isJsonObject(owner) ? owner : {};
  const changed = withField(fields, String(step), withValueAt(ownField(fields, String(step)), rest, value));
  return changed === fields ? owner : changed;
}
