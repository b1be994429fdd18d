import { visit } from "jsonc-parser";

/** Every whole number of fewer digits is exact. This spares most texts the scan. */
const LONG_WHOLE_NUMBER = /(?<![\w."])\d{16}/;
/** A Model's bounds, such as that of a 64-bit integer, must stay numbers, and lose nothing by being rounded. */
const BOUND = /^(minimum|maximum|exclusiveM(in|ax)imum|max(Length|Items|Contains|Properties))$/;

/**
 * Puts quotes around each whole number in valid JSON that JavaScript would give back with other digits. Such a number
 * is nearly always an id, and a rounded id names something else.
 */
export function quoteLongNumbers(json: string): string {
  if (!LONG_WHOLE_NUMBER.test(json)) return json;
  let quoted = "";
  let copied = 0;
  visit(json, {
    onLiteralValue(value, offset, length, _line, _column, path) {
      if (typeof value !== "number" || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return;
      const digits = json.slice(offset, offset + length);
      if (!/^-?\d+$/.test(digits) || digits === String(value) || BOUND.test(`${path().at(-1)}`)) return;
      quoted += `${json.slice(copied, offset)}"${digits}"`;
      copied = offset + length;
    },
  });
  return quoted + json.slice(copied);
}
