/**
 * A pipeline file lists the renames that were made in it, oldest first. Two versions share the start of that list, so
 * to get from one to the other, undo what only the first lists and do what only the second lists. That holds forwards
 * and back, and after an older version was restored. Where no rename says otherwise, the same name is the same thing.
 */
import { isJsonObject, type Json, type JsonObject, ownField } from "./json.ts";
import type { PipelineFile, RecordedRename } from "./pipeline.ts";

type Recorded = Pick<PipelineFile, "renames">;

const reversed = (rename: RecordedRename): RecordedRename => ({ ...rename, from: rename.to, to: rename.from });
const spelled = (rename?: RecordedRename) => JSON.stringify([rename?.in ?? [], rename?.from, rename?.to]);

/** The file with more renames on its list. Those that take back the latest leave no trace of either. */
export function withRecordedRenames(file: PipelineFile, added: RecordedRename[]): PipelineFile {
  const { renames: earlier = [], ...rest } = file;
  const kept = earlier.length - added.length;
  const takesBack = added.every((rename, index) => spelled(earlier[kept + index]) === spelled(reversed(rename)));
  const renames = takesBack ? earlier.slice(0, kept) : [...earlier, ...added];
  return renames.length > 0 ? { ...rest, renames } : rest;
}

/** The renames that lead from one version to another, in order. */
export function renameSteps({ renames: left = [] }: Recorded, { renames: taken = [] }: Recorded): RecordedRename[] {
  const parting = left.findIndex((rename, index) => spelled(rename) !== spelled(taken[index]));
  const shared = parting < 0 ? left.length : parting;
  return [...left.slice(shared).reverse().map(reversed), ...taken.slice(shared)];
}

/**
 * What the nodes of `fromFile` are called in `toFile`, by their old names. A node that is left out has the same name
 * there, if it is there at all. Null means that it is gone, and that its name now belongs to another node.
 */
export function renamesBetween(fromFile: PipelineFile, toFile: PipelineFile): Map<string, string | null> {
  const formerNames = new Map(fromFile.nodes.map(({ id }) => [id, id]));
  const claimed = new Set<string>();
  for (const { in: owner, from, to } of renameSteps(fromFile, toFile)) {
    if (owner?.length) continue;
    const former = formerNames.get(from);
    formerNames.delete(from);
    claimed.delete(from);
    claimed.add(to);
    if (former === undefined) formerNames.delete(to);
    else formerNames.set(to, former);
  }
  const present = new Set(toFile.nodes.map(({ id }) => id));
  const names = new Map([...formerNames].filter(([name]) => present.has(name)).map(([name, former]) => [former, name]));
  const renames = new Map<string, string | null>();
  for (const { id } of fromFile.nodes) {
    const name = names.get(id) ?? (claimed.has(id) && present.has(id) ? null : id);
    if (name !== id) renames.set(id, name);
  }
  return renames;
}

/** A value with one field under a new name. A list on the way to the field stands for each of its items. */
export function withKeyRenamed(value: Json, rename: RecordedRename): Json {
  if (Array.isArray(value)) return value.map((item) => withKeyRenamed(item, rename));
  const { in: [step, ...rest] = [], from, to } = rename;
  if (!isJsonObject(value)) return value;
  const within = (held: Json) => withKeyRenamed(held, { in: rest, from, to });
  if (step === null) return Object.fromEntries(Object.entries(value).map(([name, held]) => [name, within(held)]));
  const inner = ownField(value, step ?? from);
  if (inner === undefined) return value;
  if (step !== undefined) return { ...value, [step]: within(inner) };
  const kept = Object.entries(value).filter(([name]) => name !== to);
  return Object.fromEntries(kept.map(([name, held]) => [name === from ? to : name, held]));
}

/** What a run of `fromFile` holds (outputs by node, and `vars`), under the names by which `toFile` reads it. */
export const dataUnderNewNames = (data: JsonObject, fromFile: Recorded, toFile: Recorded): JsonObject =>
  renameSteps(fromFile, toFile).reduce((renamed, step) => withKeyRenamed(renamed, step) as JsonObject, data);
