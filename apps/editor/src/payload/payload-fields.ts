import {
  asObject,
  isJsonObject,
  isLongNumber,
  type Json,
  type JsonObject,
  type JsonSchema,
  ownField,
  setField,
} from "@signalbox/model";
import { readJson } from "@signalbox/model/file";
import { messageOf } from "../ui/format.ts";

/** One control of a payload's form, or for `group`, the controls of an object. */
export interface PayloadField {
  /** Unique in the form. */
  id: string;
  name: string;
  kind: "text" | "number" | "integer" | "boolean" | "choice" | "json" | "group";
  required: boolean;
  description?: string;
  /** The name of its Model. */
  title?: string;
  list: boolean;
  choices: Json[];
  fields: PayloadField[];
}

/** What stands in each control, by the field's id. */
export type FieldTexts = Readonly<Record<string, string>>;

const textOf = (value: Json | undefined) => (typeof value === "string" ? value : undefined);

export function fieldsOf(schema: JsonSchema, path: string[] = []): PayloadField[] {
  const required = Array.isArray(schema.required) ? schema.required : [];
  return Object.entries(asObject(schema.properties)).map(([name, written]) => {
    const type = asObject(written);
    const fields = fieldsOf(type, [...path, name]);
    return {
      id: JSON.stringify([...path, name]),
      name,
      kind: fields.length > 0 ? "group" : kindOf(type),
      required: required.includes(name),
      description: textOf(type.description),
      title: textOf(type.title),
      list: type.type === "array",
      choices: Array.isArray(type.enum) ? type.enum : [true, false],
      fields,
    };
  });
}

function kindOf({ type, enum: choices }: JsonSchema): PayloadField["kind"] {
  if (Array.isArray(choices)) return "choice";
  if (type === "string") return "text";
  return type === "number" || type === "integer" || type === "boolean" ? type : "json";
}

export function parseJsonText(text: string): { value: Json } | { fault: string } {
  try {
    return { value: readJson(text, "This") };
  } catch (error) {
    return { fault: messageOf(error) };
  }
}

/** The texts that show a payload in the form. */
export function textsOf(fields: PayloadField[], payload: Json | undefined): FieldTexts {
  const texts: Record<string, string> = {};
  for (const field of fields) {
    const value = ownField(asObject(payload), field.name);
    if (field.kind === "group") Object.assign(texts, textsOf(field.fields, value));
    else if (value !== undefined)
      texts[field.id] = (field.kind === "text" ? textOf(value) : undefined) ?? JSON.stringify(value);
  }
  return texts;
}

function readText({ kind }: PayloadField, text: string): { value: Json } | { fault: string } {
  if (kind === "text") return { value: text };
  if (kind !== "number" && kind !== "integer") return parseJsonText(text);
  if (isLongNumber(text.trim())) return { value: text.trim() };
  const value = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text.trim()) ? Number(text) : Number.NaN;
  if (!Number.isFinite(value)) return { fault: "Enter a number, such as 12.5." };
  if (Number.isInteger(value) && !Number.isSafeInteger(value))
    return { fault: "This number is too large to keep exactly." };
  return kind === "integer" && !Number.isInteger(value) ? { fault: "Enter a whole number." } : { value };
}

const isEdited = ({ id, fields }: PayloadField, edits: FieldTexts): boolean =>
  Boolean(edits[id]) || fields.some((field) => isEdited(field, edits));

/**
 * The payload that the form holds, and what is wrong with each control. It is `base` with the edits made, so
 * whatever the form has no control for, or could not show faithfully, is kept.
 */
export function readFields(
  fields: PayloadField[],
  edits: FieldTexts,
  base: Json | undefined,
): { payload: JsonObject; faults: Record<string, string> } {
  const payload = { ...asObject(base) };
  const faults: Record<string, string> = {};
  for (const field of fields) {
    const text = edits[field.id];
    if (field.kind === "group") {
      const given = ownField(payload, field.name);
      const edited = isEdited(field, edits);
      if (!edited && given !== undefined && !isJsonObject(given)) continue;
      const inner = readFields(field.fields, edits, given);
      if (field.required || Object.keys(inner.payload).length > 0 || edited) {
        setField(payload, field.name, inner.payload);
        Object.assign(faults, inner.faults);
      } else delete payload[field.name];
    } else if (text) {
      const read = readText(field, text);
      if ("fault" in read) faults[field.id] = read.fault;
      else setField(payload, field.name, read.value);
    } else {
      if (text === "") delete payload[field.name];
      if (field.required && !Object.hasOwn(payload, field.name)) faults[field.id] = "This is required.";
    }
  }
  return { payload, faults };
}
