/* A node's config in one version, respelled as another version would have it if only names and spacing had changed. */
import { hasExpression, renameReferences, replaceReferences, templateShape } from "@signalbox/expressions";
import { isJsonObject, type Json, type JsonObject, type RecordedRename, renameSteps } from "@signalbox/model";
import { type CompiledVersion, type Path, textsIn } from "./compiled-version.ts";

type NewNames = Iterable<readonly [string, string | null]>;

/** No expression of a version reads this name, so one that is made to differs from them all. */
const GONE = "$gone";

/** A config with its references to nodes under their new names. */
export const withNewNames = (written: JsonObject, names: NewNames) =>
  renameReferences(written, new Map([...names].map(([name, now]) => [name, now ?? GONE]))) as JsonObject;

function withTexts(value: Json, change: (text: string) => string): Json {
  if (typeof value === "string") return hasExpression(value) ? change(value) : value;
  if (Array.isArray(value)) return value.map((item) => withTexts(item, change));
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, withTexts(field, change)]));
}

/** A list on the way to the field stands for each of its items, so a path's indexes do not count. */
function pathAfter(path: Path, { in: owner = [], from, to }: RecordedRename): Path {
  const places = [...path.keys()].filter((place) => typeof path[place] === "string");
  const isRenamed = [...owner, from].every((name, depth) => name === null || name === path[places[depth] ?? -1]);
  return isRenamed ? path.with(places[owner.length] as number, to) : path;
}

/** `names` has the last word on what the nodes are called. */
export function respelled(
  former: JsonObject,
  now: JsonObject,
  { from, to }: { from: CompiledVersion; to: CompiledVersion },
  names: NewNames,
): JsonObject {
  const steps = renameSteps(from.file, to.file);
  const ofFields = steps.filter((step) => step.in?.length);
  const withNewFields = (text: string) =>
    replaceReferences(text, (path) => steps.reduce(pathAfter, path).with(0, path[0] as string));
  const lastName = (name: string) => ofFields.reduce((one, step) => (one === step.from ? step.to : one), name);
  const texts = new Set([...textsIn(now)].filter(hasExpression));
  const byShape = new Map([...texts].map((text) => [templateShape(text, lastName), text]));
  const renamed = withNewNames(ofFields.length > 0 ? (withTexts(former, withNewFields) as JsonObject) : former, names);
  const asNow = (text: string) => (texts.has(text) ? text : (byShape.get(templateShape(text, lastName)) ?? text));
  return withTexts(renamed, asNow) as JsonObject;
}
