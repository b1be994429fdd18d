import { isJsonObject, type Json, type JsonObject, type JsonSchema } from "../json.ts";
import { isFileType, paramType, VERDICT } from "../payload.ts";
import type { Declarations, Param } from "../signal.ts";

export type Scalar = "string" | "number" | "integer";

export type Control =
  | { kind: Scalar; format?: string }
  /** Approve and Reject. */
  | { kind: "verdict" }
  | { kind: "checkbox" }
  | { kind: "file"; many: boolean }
  | { kind: "choice"; options: { label: string; value: Json }[] }
  /** A list, with an item on each line. */
  | { kind: "lines"; of: Scalar }
  /** With `orText`, what is not JSON is taken as text. */
  | { kind: "json"; orText: boolean }
  | { kind: "group"; fields: FormField[] };

export interface FormField {
  /** Its name in the object that holds it. */
  key: string;
  /** Its name in the form: the path, with dots between its parts and a backslash before any in them. */
  name: string;
  label: string;
  help?: string;
  required: boolean;
  control: Control;
}

const DEEPEST_GROUP = 3;
export const YES_OR_NO = [
  { label: "Yes", value: true },
  { label: "No", value: false },
];

const isScalar = (type: unknown): type is Scalar => type === "string" || type === "number" || type === "integer";
const textIn = (value: Json | undefined) => (typeof value === "string" ? value : undefined);

/** A value as it stands in a control. */
export const textOf = (value: Json): string => textIn(value) ?? JSON.stringify(value);

/** `deliveryDate` and `delivery_date` are both "Delivery date". */
export function labelOf(name: string): string {
  const words = name
    .replace(/(?<=\p{Ll})\p{Lu}(\p{Lu})?/gu, (start, acronym) => ` ${acronym ? start : start.toLowerCase()}`)
    .replace(/[_-]+/g, " ")
    .trim();
  return words.charAt(0).toUpperCase() + words.slice(1) || name;
}

function groupOf(properties: JsonObject, required: Json | undefined, path: string[]): Control {
  const needed = new Set(Array.isArray(required) ? required : []);
  const fields = Object.entries(properties).map(([key, part]) =>
    fieldOf([...path, key], isJsonObject(part) ? part : {}, needed.has(key)),
  );
  return { kind: "group", fields };
}

function controlOf(path: string[], schema: JsonSchema, required: boolean): Control {
  const { type, items, properties } = schema;
  if (Array.isArray(schema.enum)) {
    return { kind: "choice", options: schema.enum.map((value) => ({ label: textOf(value), value })) };
  }
  if (isScalar(type)) return { kind: type, format: textIn(schema.format) };
  if (type === "boolean") {
    if (path.length === 1 && path[0] === VERDICT) return { kind: "verdict" };
    return required ? { kind: "checkbox" } : { kind: "choice", options: YES_OR_NO };
  }
  if (type === "array" && isJsonObject(items) && isScalar(items.type)) return { kind: "lines", of: items.type };
  if (isJsonObject(properties) && path.length <= DEEPEST_GROUP) return groupOf(properties, schema.required, path);
  return { kind: "json", orText: type !== "array" && type !== "object" };
}

function fieldOf(path: string[], schema: JsonSchema, required: boolean): FormField {
  const key = path.at(-1) as string;
  const control = controlOf(path, schema, required);
  // A parameter's own title is its Model's name, which means nothing to whoever fills in the form.
  const label = (path.length > 1 && textIn(schema.title)) || labelOf(key);
  const name = path.map((part) => part.replace(/[\\.]/g, "\\$&")).join(".");
  return { key, name, label, help: textIn(schema.description), required, control };
}

/** The form that asks for these parameters. Unless it `asksVerdict`, "approved" is a box to tick like any other. */
export function formFieldsOf(
  params: readonly Param[],
  models: Declarations["models"],
  { asksVerdict = true } = {},
): FormField[] {
  return params.map((param): FormField => {
    const field = fieldOf([param.name], paramType(param, models), !param.optional);
    if (isFileType(param.type, models)) return { ...field, control: { kind: "file", many: param.list === true } };
    return field.control.kind === "verdict" && !asksVerdict ? { ...field, control: { kind: "checkbox" } } : field;
  });
}
