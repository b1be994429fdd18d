import { z } from "zod";

export type Schema = z.core.JSONSchema.BaseSchema;

/**
 * The JSON Schema of what a zod schema accepts. Parts that `refOf` knows become references. For a reply this leaves
 * room for the fields that later releases add.
 */
export function toSchema(schema: z.ZodType, refOf: (part: unknown) => string | undefined = () => undefined): Schema {
  const { $schema: _, ...converted } = z.toJSONSchema(schema, {
    io: "input",
    unrepresentable: "any",
    override({ zodSchema, jsonSchema }) {
      // zod bounds every whole number by what JavaScript can hold, which tells a reader nothing.
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      // A format says what its pattern does, and many validators cannot read \p{…}.
      if (jsonSchema.format || jsonSchema.pattern?.includes("\\p{")) delete jsonSchema.pattern;
      // A flag in a query is also taken as a word, which is how any boolean is written there.
      if (jsonSchema.type === "boolean") delete jsonSchema.anyOf;
      const $ref = refOf(zodSchema);
      if (!$ref) return;
      for (const keyword of Object.keys(jsonSchema)) delete jsonSchema[keyword];
      jsonSchema.$ref = $ref;
    },
  });
  return converted;
}

/** Leaves out the schemas `true` and `false`, and tuples. */
export const asSchema = (part: unknown): Schema | undefined =>
  typeof part === "object" && part !== null && !Array.isArray(part) ? (part as Schema) : undefined;
