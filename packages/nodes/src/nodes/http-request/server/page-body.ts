// Finding things in the body of a page.
import { asObject, Fault, isJsonObject, type Json, type JsonObject, ownField } from "@signalbox/model";
import { listInSlices } from "../../../server/list-in-slices.ts";

export const pagingFault = (message: string): Fault => new Fault("paging-failed", message);

/** `data[-1].id` is the last item's id. A field whose own name has dots, such as `@odata.nextLink`, is found too. */
export function atPath(value: Json | undefined, path: string): Json | undefined {
  if (path === "") return value;
  const whole = ownField(asObject(value), path);
  if (whole !== undefined) return whole;
  const [, step = path, rest = ""] = /^\[?([^.[\]]+)\]?\.?(.*)$/.exec(path) ?? [];
  if (Array.isArray(value)) return /^-?\d+$/.test(step) ? atPath(value.at(Number(step)), rest) : undefined;
  return isJsonObject(value) ? atPath(ownField(value, step), rest) : undefined;
}

/** Many APIs report a failure with 200 and one of these. Such a page must not pass for the end of the list. */
const FAILURE_FIELDS = ["error", "errors"];

const isEmpty = (value: Json | undefined) => !value || (typeof value === "object" && Object.keys(value).length === 0);

function failureIn(body: JsonObject): Json | undefined {
  const named = FAILURE_FIELDS.map((name) => body[name]).find((value) => !isEmpty(value));
  return named ?? (body.ok === false || body.success === false ? body : undefined);
}

/** The paths of the lists in a body, as far down as APIs put them. */
function listsIn(value: Json, levels = 4): string[] {
  if (Array.isArray(value)) return [""];
  if (levels === 0) return [];
  return Object.entries(asObject(value)).flatMap(([name, part]) =>
    FAILURE_FIELDS.includes(name) ? [] : listsIn(part, levels - 1).map((rest) => (rest ? `${name}.${rest}` : name)),
  );
}

const quoted = (paths: string[]) =>
  paths
    .slice(0, 5)
    .map((path) => (path ? `"${path}"` : "its top"))
    .join(", ");

/**
 * A page's items, and the path at which to look on later pages. Some APIs leave out a list that is empty, so a page
 * may lack it, unless it is the first and has another.
 */
export function itemsOf(body: Json, known: string | undefined, page: number): { items: Json[]; path?: string } {
  if (body !== null && typeof body !== "object") throw pagingFault(`Page ${page} is not a JSON object or list.`);
  const found = known === undefined ? undefined : atPath(body, known);
  const failure = Array.isArray(found) && found.length > 0 ? undefined : failureIn(asObject(body));
  if (failure) throw pagingFault(`Page ${page} has an error in place of items: ${JSON.stringify(failure)}`);
  if (Array.isArray(found)) return { items: found, path: known };
  const lists = listsIn(body);
  const [only] = lists;
  if (known === undefined) {
    if (lists.length > 1)
      throw pagingFault(`The reply has lists at ${quoted(lists)}. Name one in Paging › Path to items.`);
    return only === undefined ? { items: [] } : { items: atPath(body, only) as Json[], path: only };
  }
  if ((found ?? null) === null && (page > 1 || only === undefined)) return { items: [], path: known };
  const hint = only === undefined ? "" : ` It has one at ${quoted(lists)}.`;
  throw pagingFault(`Page ${page} has no list at ${quoted([known])}.${hint}`);
}

function* fieldsOf(items: Json[], paths: string[]): Iterable<Json> {
  for (const item of items) yield Object.fromEntries(paths.map((path) => [path, atPath(item, path) ?? null]));
}

/** Undefined if they are too large, as small items can be once each has all the fields. */
export const picked = async (items: Json[], paths: string[] | undefined): Promise<Json[] | undefined> =>
  paths ? listInSlices(fieldsOf(items, paths)) : items;
