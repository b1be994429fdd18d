import { type Json, type JsonObject, LIMITS } from "@signalbox/model";
import { allocate, fail, makeFields, makeList, makeText, spend } from "./budget.ts";
import { checkDepth, type Fields, fieldNames, isFields, type Value, writeField } from "./values.ts";

export function checkSize(size: number): void {
  if (size > LIMITS.valueBytes) fail("The value is larger than 16 MiB.");
}

/** Makes a value JSON as `JSON.stringify` would, copying only the parts that change, and counts what it meets. */
class Conversion {
  /** As `measureJson` counts it, but for escapes. */
  size = 0;
  longNumbers = 0;
  /** The sum of all values' depths, which is what indentation multiplies. */
  indents = 0;

  convert(value: Value, depth: number): Json | undefined {
    spend(6);
    checkSize(this.size);
    this.indents += depth;
    if (typeof value === "object" && value !== null) {
      checkDepth(depth + 1);
      this.size += 2;
      this.indents += depth;
      return Array.isArray(value) ? this.list(value, depth + 1) : this.object(value as Fields, depth + 1);
    }
    if (typeof value === "number") {
      this.size += value >= 0 && value < 10 ? 1 : 4;
      if ((value | 0) !== value) this.longNumbers++;
      // Adding zero turns -0 into 0.
      return Number.isFinite(value) ? value + 0 : null;
    }
    this.size += typeof value === "string" ? value.length + 2 : 4;
    return typeof value === "function" ? undefined : value;
  }

  private list(items: Value[], depth: number): Json[] {
    let result = items;
    this.size += items.length;
    for (let i = 0; i < items.length; i++) {
      const item = this.convert(items[i], depth) ?? null;
      if (!hasChanged(items[i], item)) continue;
      if (result === items) {
        makeList(items.length);
        result = items.slice();
      }
      result[i] = item;
    }
    // A match also has fields, such as `index`, which JSON does not keep.
    if (result === items && "input" in items) {
      makeList(items.length);
      result = items.slice();
    }
    return result as Json[];
  }

  private object(fields: Fields, depth: number): JsonObject {
    const names = fieldNames(fields);
    const values = names.map((name) => {
      this.size += name.length + 4;
      return this.convert(fields[name], depth);
    });
    const isSame = (name: string, i: number) => values[i] !== undefined && !hasChanged(fields[name], values[i]);
    if (isFields(fields) && names.every(isSame)) return fields as JsonObject;
    makeFields(names.length + 1);
    const result: JsonObject = {};
    names.forEach((name, i) => {
      if (values[i] !== undefined) writeField(result, name, values[i]);
    });
    return result;
  }
}

const hasChanged = (before: Value, after: Json): boolean => typeof before !== "string" && !Object.is(before, after);

/** An expression's result as JSON. */
export function toJson(value: Value): Json {
  if (typeof value === "function") fail("The result is a function. Call it, or pass it to a method such as map.");
  const conversion = new Conversion();
  const json = conversion.convert(value, 0);
  checkSize(conversion.size);
  return json ?? null;
}

export function stringify(value: Value, indent = ""): string | undefined {
  const conversion = new Conversion();
  const json = conversion.convert(value, 0);
  if (json === undefined) return undefined;
  const expected = conversion.size + conversion.indents * indent.length;
  makeText(expected);
  spend(100 + conversion.size * 3 + conversion.longNumbers * 120);
  allocate(conversion.longNumbers * 24);
  const text = JSON.stringify(json, null, indent);
  // Escapes make it longer than it was measured, by a bounded factor.
  checkSize(text.length);
  spend(Math.max(text.length - expected, 0) * 4);
  allocate(Math.max(text.length - expected, 0) * 2);
  return text;
}
