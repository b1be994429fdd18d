import type { JsonSchema } from "@signalbox/model";

const COLORED = new Set(["string", "number", "boolean", "object", "array"]);

/** The CSS colour of a data pin or wire of this type. */
export function typeColor(schema: JsonSchema): string {
  const type = [schema.type].flat().find((name) => name !== "null");
  const name = type === "integer" ? "number" : typeof type === "string" && COLORED.has(type) ? type : "any";
  return `var(--color-type-${name})`;
}
