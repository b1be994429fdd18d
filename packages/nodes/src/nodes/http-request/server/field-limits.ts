/* Each item of a list is a field that repeats its name, so a form or a query can be many times the size of its value. */
import { Fault, isFile, type Json, type JsonObject, LIMITS, measureJson } from "@signalbox/model";

const MOST_FIELDS = 50_000;
/** Few servers take a hundredth of it. */
const MOST_PARAMETER_BYTES = 2 ** 20;

/** A value, its name, and how many of its levels are spread into fields of their own. */
type Spread = [name: string, value: Json, levels: number];

/** It stops counting once there are too many fields. */
function extentOf(spreads: Spread[]) {
  const extent = { fields: 0, names: 0 };
  function count(value: Json | undefined, nameLength: number, levels: number): boolean {
    if (levels === 0 || typeof value !== "object" || value === null || isFile(value)) {
      extent.names += nameLength;
      return ++extent.fields <= MOST_FIELDS;
    }
    if (Array.isArray(value)) return value.every((item) => count(item, nameLength + 3, levels - 1));
    return Object.keys(value).every((name) =>
      count((value as JsonObject)[name], nameLength + name.length + 2, levels - 1),
    );
  }
  spreads.every(([name, value, levels]) => count(value, name.length, levels));
  return extent;
}

export function refuseWideForm(form: JsonObject, levelsOf: (name: string) => number = () => LIMITS.jsonDepth): void {
  const { fields, names } = extentOf(Object.entries(form).map(([name, value]) => [name, value, levelsOf(name)]));
  if (fields <= MOST_FIELDS && names <= LIMITS.valueBytes) return;
  const what = fields > MOST_FIELDS ? "more than 50,000 fields" : "more than 16 MiB of names";
  throw new Fault("value-too-large", `As a form, the body has ${what}. Send it as JSON, or in several requests.`);
}

/** For what goes into a URL or a header. */
export function refuseLongParameters(parameters: Spread[]): void {
  const { fields, names } = extentOf(parameters);
  const size = parameters.reduce((sum, [, value]) => sum + measureJson(value).size, names);
  if (fields <= MOST_FIELDS && size <= MOST_PARAMETER_BYTES) return;
  const what = fields > MOST_FIELDS ? "more than 50,000 values" : "more than 1 MiB";
  throw new Fault("value-too-large", `The parameters come to ${what}. Send them in the body, or in several requests.`);
}
