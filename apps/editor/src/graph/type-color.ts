import type { JsonSchema } from "@signalbox/model";

const COLORS = new Map<unknown, string>([
  ["string", "string"],
  ["number", "number"],
  ["integer", "number"],
  ["boolean", "boolean"],
  ["object", "object"],
  ["array", "list"],
]);

/** The CSS colour of a data pin or wire of this type. */
export function typeColor(schema: JsonSchema): string {
  const type = [schema.type].flat().find((name) => name !== "null");
  return `var(--color-pin-${COLORS.get(type) ?? "any"})`;
}
