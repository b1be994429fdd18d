import { asObject, type Json, type JsonSchema } from "@signalbox/model";

// A Model's fields are a view of its schema: each edit changes the keywords that it is about and no others.

export const FIELD_TYPES = ["string", "number", "integer", "boolean", "object", "any"] as const;
type FieldType = (typeof FIELD_TYPES)[number];

export type ModelField = { schema: Json; required: boolean };

const typesOf = (schema: Json | undefined): Json[] => [asObject(schema).type ?? []].flat();
const requiredOf = ({ required }: JsonSchema): Json[] => (Array.isArray(required) ? required : []);

export function fieldsOf(schema: JsonSchema): Record<string, ModelField> {
  const required = new Set(requiredOf(schema));
  return Object.fromEntries(
    Object.entries(asObject(schema.properties)).map(([name, field]) => [
      name,
      { schema: field, required: required.has(name) },
    ]),
  );
}

export function withFields(schema: JsonSchema, named: Record<string, ModelField>): JsonSchema {
  const fields = Object.entries(named);
  const before = asObject(schema.properties);
  const required = new Set([
    ...fields.filter(([, field]) => field.required).map(([name]) => name),
    ...requiredOf(schema).filter((name) => !Object.hasOwn(before, String(name))),
  ]);
  return {
    ...schema,
    properties: Object.fromEntries(fields.map(([name, field]) => [name, field.schema])),
    ...((required.size > 0 || schema.required !== undefined) && { required: [...required] }),
  };
}

export const isList = (schema: Json): boolean => typesOf(schema).includes("array");

/** The schema of a field's value or, for a list, of each item. */
export const itemOf = (schema: Json): JsonSchema => asObject(isList(schema) ? asObject(schema).items : schema);

export const withItem = (schema: Json, item: JsonSchema): JsonSchema =>
  isList(schema) ? { ...asObject(schema), items: item } : item;

/** Undefined for a type that only the raw schema can express, such as a union or a list of lists. */
export function fieldTypeOf(item: JsonSchema): FieldType | undefined {
  const [only, ...others] = typesOf(item).filter((type) => type !== "null");
  if (only === undefined)
    return otherKeywords(item).some((word) => /^(\$ref|enum|const|not|\w+Of)$/.test(word)) ? undefined : "any";
  return others.length === 0 ? FIELD_TYPES.find((type) => type === only) : undefined;
}

export function withFieldType(item: JsonSchema, fieldType: FieldType): JsonSchema {
  const { type: _, properties, required, ...rest } = item;
  if (fieldType === "any") return rest;
  const type = typesOf(item).includes("null") ? [fieldType, "null"] : fieldType;
  return fieldType === "object" ? { ...item, type } : { type, ...rest };
}

export function withList(schema: Json, list: boolean): JsonSchema {
  if (list) return { type: "array", items: schema };
  const { type: _, items, ...aboutTheList } = asObject(schema);
  return { ...aboutTheList, ...asObject(items) };
}

/** The keywords that the fields do not show. */
export function otherKeywords(schema: Json): string[] {
  const words = [...Object.keys(asObject(schema)), ...Object.keys(itemOf(schema))];
  return [...new Set(words)].filter((word) => !["type", "properties", "required", "items"].includes(word));
}
