import { Fault, isLongNumber, type Json, type JsonObject, ownField, setField } from "@signalbox/model";
import { readJson } from "@signalbox/model/file";
import { asText } from "@signalbox/nodes";
import type { Control, FormField, Scalar } from "./form-fields.ts";

/** What was typed, and what is wrong with it, each by the name of a field. */
export interface Filling {
  typed: JsonObject;
  errors: Map<string, string>;
}

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

const mistake = (message: string) => new Fault("invalid-field", message);

export function typedIn(typed: JsonObject, name: string): string {
  const lines = [ownField(typed, name) ?? ""].flat().filter((value) => typeof value === "string");
  return lines.join("\n").replaceAll("\r\n", "\n");
}

export const isTicked = (text: string): boolean => text === "true" || text === "on";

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
    if (orText) return text;
    throw error;
  }
}

/** Undefined if it was left blank and that is no answer. */
function readControl(control: Exclude<Control, { kind: "group" }>, text: string, required: boolean): Json | undefined {
  if (control.kind === "checkbox") return isTicked(text);
  if (text.trim() === "") return control.kind === "lines" && required ? [] : undefined;
  switch (control.kind) {
    case "verdict":
      if (isTicked(text) || text === "false") return isTicked(text);
      throw mistake("Choose Approve or Reject.");
    case "choice": {
      const chosen = control.options.find(({ value }) => asText(value) === text);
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

const isBlank = ({ name, control }: FormField, typed: JsonObject): boolean =>
  control.kind === "group"
    ? control.fields.every((field) => isBlank(field, typed))
    : typedIn(typed, name).trim() === "";

function readField(field: FormField, filling: Filling): Json | undefined {
  const { name, control, required } = field;
  if (control.kind === "group") {
    return !required && isBlank(field, filling.typed) ? undefined : payloadOf(control.fields, filling);
  }
  const value = readControl(control, typedIn(filling.typed, name), required);
  if (value !== undefined || !required) return value;
  throw mistake(control.kind === "verdict" ? "Choose Approve or Reject." : "Fill this in.");
}

/** Turns what was typed into values of the fields' types. Whatever cannot be is added to `filling.errors`. */
export function payloadOf(fields: readonly FormField[], filling: Filling): JsonObject {
  const payload: JsonObject = {};
  for (const field of fields) {
    try {
      const value = readField(field, filling);
      if (value !== undefined) setField(payload, field.key, value);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      filling.errors.set(field.name, error.message);
    }
  }
  return payload;
}
