import { Fault, isFile, type Json, type JsonObject, LIMITS } from "@signalbox/model";

/** Each item of a list is a field that repeats its name, so a form can be many times the size of its value. */
const MOST_FIELDS = 50_000;

const tooWide = (what: string) =>
  new Fault("value-too-large", `As a form, the body has ${what}. Send it as JSON, or in several requests.`);

/** `levelsOf` says how many levels of a field's value are spread into fields of their own. */
export function refuseWideForm(form: JsonObject, levelsOf: (name: string) => number = () => LIMITS.jsonDepth): void {
  let [fields, names] = [0, 0];
  function count(value: Json | undefined, nameLength: number, levels: number): void {
    if (levels === 0 || typeof value !== "object" || value === null || isFile(value)) {
      names += nameLength;
      if (++fields > MOST_FIELDS) throw tooWide("more than 50,000 fields");
      if (names > LIMITS.valueBytes) throw tooWide("more than 16 MiB of names");
    } else if (Array.isArray(value)) for (const item of value) count(item, nameLength + 3, levels - 1);
    else for (const name in value) count((value as JsonObject)[name], nameLength + name.length + 2, levels - 1);
  }
  for (const name in form) count(form[name], name.length, levelsOf(name));
}
