import { asObject, isJsonObject, type Json, type JsonObject, ownField } from "@signalbox/model/json";

export interface Member {
  name: string;
  type: string;
  optional?: boolean;
  description?: Json;
}

const PLAIN_TYPES: Record<string, string> = {
  string: "string",
  number: "number",
  integer: "number",
  boolean: "boolean",
  null: "null",
};
/** References that are written out for one schema. A few definitions that each use the next twice would never end. */
const MOST_REFERENCES = 2000;

function linesOf({ name, type, optional, description }: Member): string {
  const text = typeof description === "string" ? description.replace(/\s+/g, " ").replaceAll("*/", "* /") : "";
  const key = /^[A-Za-z_$][\w$]*$/.test(name) ? name : JSON.stringify(name);
  return `${text && `/** ${text} */\n`}${key}${optional ? "?" : ""}: ${type};`;
}

/** The TypeScript source of an object type, in its braces. */
export const interfaceOf = (members: readonly Member[]): string =>
  members.length === 0 ? "{}" : `{\n  ${members.map(linesOf).join("\n").replaceAll("\n", "\n  ")}\n}`;

function joined(types: string[], operator: "|" | "&"): string {
  const distinct = [...new Set(types)];
  return distinct.length > 1 ? `(${distinct.join(` ${operator} `)})` : (distinct[0] ?? "never");
}

function resolve(root: JsonObject, reference: string): Json | undefined {
  if (!/^#(\/|$)/.test(reference)) return undefined;
  const steps = reference.split("/").slice(1);
  const names = steps.map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
  return names.reduce<Json | undefined>((part, name) => ownField(asObject(part), name), root);
}

/**
 * The TypeScript source of a JSON Schema's type. What a type cannot say (bounds, patterns, conditions) is left out,
 * and `anyValue` stands where a schema allows anything, refers elsewhere, or comes back to itself.
 */
export function typeOfSchema(root: JsonObject, anyValue = "unknown"): string {
  const open = new Set<Json | undefined>([root]);
  let references = 0;

  function referred(reference: string): string {
    const target = resolve(root, reference);
    if (open.has(target) || ++references > MOST_REFERENCES) return anyValue;
    open.add(target);
    const type = typeOf(target);
    open.delete(target);
    return type;
  }

  function objectType({ properties, required, additionalProperties, patternProperties }: JsonObject): string {
    const needed = new Set(Array.isArray(required) ? required.map(String) : []);
    const members = [...new Set([...Object.keys(asObject(properties)), ...needed])].map((name) => {
      const schema = ownField(asObject(properties), name);
      return { name, type: typeOf(schema), optional: !needed.has(name), description: asObject(schema).description };
    });
    if (members.length === 0)
      return `{ [name: string]: ${patternProperties ? anyValue : typeOf(additionalProperties)} }`;
    // Unless the schema speaks of further fields, one is more likely a misspelling than meant.
    if (!additionalProperties && !patternProperties) return interfaceOf(members);
    return `(${interfaceOf(members)} & { [name: string]: unknown })`;
  }

  function ownType(schema: JsonObject, type: Json): string {
    if (type === "object") return objectType(schema);
    if (type === "array") return `${schema.prefixItems ? anyValue : typeOf(schema.items)}[]`;
    return ownField(PLAIN_TYPES, String(type)) ?? anyValue;
  }

  function typeOf(schema: Json | undefined): string {
    if (!isJsonObject(schema)) return schema === false ? "never" : anyValue;
    const values = schema.const === undefined ? schema.enum : [schema.const];
    if (Array.isArray(values))
      return joined(
        values.map((value) => JSON.stringify(value)),
        "|",
      );
    const { $ref, allOf, anyOf, oneOf, type = schema.properties || schema.required ? "object" : null } = schema;
    const parts = Array.isArray(allOf) ? allOf.map(typeOf) : [];
    if (type)
      parts.push(
        joined(
          [type].flat().map((one) => ownType(schema, one)),
          "|",
        ),
      );
    if (typeof $ref === "string") parts.push(referred($ref));
    for (const choices of [anyOf, oneOf]) if (Array.isArray(choices)) parts.push(joined(choices.map(typeOf), "|"));
    return parts.length > 0 ? joined(parts, "&") : anyValue;
  }

  return typeOf(root);
}
