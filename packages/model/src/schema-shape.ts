import { z } from "zod";
import { shapePredicate } from "./file/check-shape.ts";

const TYPES = ["string", "number", "integer", "boolean", "object", "array", "null"] as const;

const each = (keywords: string, shape: z.ZodType) =>
  Object.fromEntries(keywords.split(" ").map((keyword) => [keyword, shape.optional()]));

/** Not as a union, whose issues would lose their paths. */
const oneOrMore = (item: z.ZodType) =>
  z.unknown().superRefine((value, context) => {
    const { error } = (Array.isArray(value) ? z.array(item) : item).safeParse(value, { error: shapePredicate });
    for (const { path, message } of error?.issues ?? []) context.addIssue({ code: "custom", path, message });
  });

const subschema: z.ZodType = z.lazy(() => z.preprocess((value) => (typeof value === "boolean" ? {} : value), keywords));

const keywords = z.object(
  {
    ...each("type", oneOrMore(z.enum(TYPES))),
    ...each("items", oneOrMore(subschema)),
    ...each("not if then else contains propertyNames additionalProperties additionalItems", subschema),
    ...each("unevaluatedProperties unevaluatedItems", subschema),
    ...each("allOf anyOf oneOf prefixItems", z.array(subschema)),
    ...each("properties patternProperties dependentSchemas $defs definitions", z.record(z.string(), subschema)),
    ...each("required", z.array(z.string())),
    ...each("dependentRequired", z.record(z.string(), z.array(z.string()))),
    ...each("enum", z.array(z.unknown())),
    ...each("minimum maximum exclusiveMinimum exclusiveMaximum multipleOf", z.number()),
    ...each("minLength maxLength minItems maxItems minContains maxContains minProperties maxProperties", z.number()),
    ...each("pattern format $ref $dynamicRef $id $anchor $dynamicAnchor", z.string()),
    ...each("uniqueItems", z.boolean()),
  },
  'must be a schema, such as {"type": "string"}',
);

/** The first keyword whose value JSON Schema does not allow. The validator would pass over it, or blame the payload. */
export function keywordFault(schema: unknown): string | undefined {
  const issue = keywords.safeParse(schema, { error: shapePredicate }).error?.issues[0];
  return issue && `\`${z.core.toDotPath(issue.path)}\` ${issue.message}`;
}
