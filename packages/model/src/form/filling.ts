import { Fault } from "../fault.ts";
import { isLongNumber } from "../file/long-numbers.ts";
import { readJson } from "../file/read-json.ts";
import { asObject, isJsonObject, type Json, type JsonObject, ownField, setField } from "../json.ts";
import { VERDICT } from "../payload.ts";
import { type Control, type FormField, type Scalar, textOf } from "./fields.ts";
import { filesIn, hasTooMuchUploaded, MOST_UPLOADED_MB } from "./files.ts";

/** What stands in each control, by the field's `name`. */
export type FormTexts = ReadonlyMap<string, string>;

export interface Filling {
  texts: FormTexts;
  /** What is wrong, by the field's `name`. */
  errors: Map<string, string>;
  /** Whether required fields may be left blank. */
  lenient?: boolean;
}

/** Text is read, checked and perhaps shown again in one go, and a stranger may send it. Files have a limit of their own. */
const MOST_TEXT = 1_000_000;
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

const mistake = (message: string) => new Fault("invalid-field", message);

export const isTicked = (text = ""): boolean => text === "true" || text === "on";

/** The fields of a posted form. A name that came more than once has a line for each value. */
export function postedTexts(posted: JsonObject): FormTexts {
  const linesOf = (value: Json) => [value].flat().filter((line) => typeof line === "string");
  const texts = Object.entries(posted).map(([name, value]) => [name, linesOf(value).join("\n")] as const);
  if (texts.reduce((sum, [, text]) => sum + text.length, 0) > MOST_TEXT)
    throw new Fault("too-large", "A form takes at most a million characters of text. Go back and shorten it.", 413);
  return new Map(texts.map(([name, text]) => [name, text.replaceAll("\r\n", "\n")]));
}

/** The texts that show a payload in the form. */
export function textsOf(fields: readonly FormField[], payload: Json | undefined): FormTexts {
  return new Map(
    fields.flatMap(({ key, name, control }): [string, string][] => {
      const value = ownField(asObject(payload), key);
      if (control.kind === "group") return [...textsOf(control.fields, value)];
      if (value === undefined) return [];
      if (control.kind === "file")
        return [
          [
            name,
            filesIn(value)
              .map(({ filename }) => textOf(filename ?? "A file"))
              .join(", "),
          ],
        ];
      if (control.kind === "lines" && Array.isArray(value)) return [[name, value.map(textOf).join("\n")]];
      return [[name, control.kind === "json" ? JSON.stringify(value) : textOf(value)]];
    }),
  );
}

function readScalar(type: Scalar, text: string): Json {
  if (type === "string") return text;
  if (isLongNumber(text.trim())) return text.trim();
  const number = DECIMAL.test(text.trim()) ? Number(text) : Number.NaN;
  if (Math.abs(number) > Number.MAX_SAFE_INTEGER) throw mistake(`"${text.slice(0, 40)}" is too large to keep exactly.`);
  if (type === "integer" ? Number.isInteger(number) : Number.isFinite(number)) return number;
  throw mistake(`"${text.slice(0, 40)}" is not ${type === "integer" ? "a whole number" : "a number, such as 12.5"}.`);
}

function readAny(text: string, orText: boolean): Json {
  try {
    return readJson(text, "This");
  } catch (error) {
    // What begins as an object or a list was meant as JSON.
    if (orText && !/^\s*[[{]/.test(text)) return text;
    throw error;
  }
}

/** Undefined if it was left blank and that is no answer. */
function readControl(
  control: Exclude<Control, { kind: "group" | "file" }>,
  text: string,
  required: boolean,
): Json | undefined {
  if (control.kind === "checkbox") return isTicked(text);
  if (text.trim() === "") return control.kind === "lines" && required ? [] : undefined;
  switch (control.kind) {
    case "verdict":
      if (isTicked(text) || text === "false") return isTicked(text);
      throw mistake("Choose Approve or Reject.");
    case "choice": {
      const chosen = control.options.find(({ value }) => textOf(value) === text);
      if (chosen) return chosen.value;
      throw mistake("Choose one from the list.");
    }
    case "lines":
      return text.split("\n").flatMap((line) => (line.trim() === "" ? [] : [readScalar(control.of, line.trim())]));
    case "json":
      return readAny(text, control.orText);
    default:
      return readScalar(control.kind, text);
  }
}

const isBlank = ({ name, control }: FormField, texts: FormTexts): boolean =>
  control.kind === "group" ? control.fields.every((field) => isBlank(field, texts)) : !texts.get(name)?.trim();

function readField(field: FormField, filling: Filling, given: Json | undefined): Json | undefined {
  const { name, control, required } = field;
  const needed = required && !filling.lenient;
  if (control.kind === "group") {
    const isLeftAlone = isBlank(field, filling.texts) && !isJsonObject(given) && (given !== undefined || !needed);
    // A group that is filled in at all needs its required fields.
    return isLeftAlone ? given : readFields(control.fields, { ...filling, lenient: false }, given);
  }
  if (control.kind === "file") {
    if (given === undefined && needed) throw mistake("Choose a file.");
    return given;
  }
  const text = filling.texts.get(name);
  if (text === undefined && given !== undefined) return given;
  const value = readControl(control, text ?? "", required);
  if (value !== undefined || !needed) return value;
  throw mistake(control.kind === "verdict" ? "Choose Approve or Reject." : "This is required.");
}

function readFields(fields: readonly FormField[], filling: Filling, base: Json | undefined): JsonObject {
  const payload = { ...asObject(base) };
  for (const field of fields) {
    try {
      const value = readField(field, filling, ownField(payload, field.key));
      if (value === undefined) delete payload[field.key];
      else setField(payload, field.key, value);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      delete payload[field.key];
      filling.errors.set(field.name, error.message);
    }
  }
  return payload;
}

/**
 * Turns texts into values of the fields' types, and says what is wrong with each that cannot be. The payload is `base`
 * with the texts written over it, so what has no text is kept as it came. A rejection needs no other field.
 */
export function readFilling(
  fields: readonly FormField[],
  texts: FormTexts,
  base?: Json,
): { payload: JsonObject; errors: Map<string, string> } {
  const verdict = texts.get(VERDICT) ?? textOf(ownField(asObject(base), VERDICT) ?? null);
  const lenient = verdict === "false" && fields.some(({ control }) => control.kind === "verdict");
  const errors = new Map<string, string>();
  const payload = readFields(fields, { texts, errors, lenient }, base);
  if (hasTooMuchUploaded(fields, payload)) {
    for (const { key, name, control } of fields) {
      if (control.kind === "file" && Object.hasOwn(payload, key))
        errors.set(name, `The files must be at most ${MOST_UPLOADED_MB} MB in all.`);
    }
  }
  return { payload, errors };
}
