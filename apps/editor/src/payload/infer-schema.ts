import { isJsonObject, type Json, type JsonSchema } from "@signalbox/model";
import { groupBy } from "../ui/group-by.ts";

const typeName = (value: Json) => (Array.isArray(value) ? "array" : typeof value);

function schemaOfAll(examples: Json[]): JsonSchema {
  const present = examples.filter((example) => example !== null);
  const [only, ...others] = new Set(present.map(typeName));
  if (only === undefined || others.length > 0) return {};
  const type = present.length < examples.length ? [only, "null"] : only;
  if (only === "array") return { type, items: schemaOfAll(present.filter(Array.isArray).flat()) };
  if (only !== "object") return { type };

  const fields = groupBy(
    present.filter(isJsonObject).flatMap((example) => Object.entries(example)),
    ([name]) => name,
  );
  const seen = [...fields].map(([name, entries]) => [name, entries.map(([, value]) => value)] as const);
  const inAll = (values: Json[]) => values.length === present.length && !values.includes(null);
  return {
    type,
    properties: Object.fromEntries(seen.map(([name, values]) => [name, schemaOfAll(values)])),
    required: seen.filter(([, values]) => inAll(values)).map(([name]) => name),
  };
}

/** A schema that the example matches. A field that some items of a list lack, or that is null, is optional. */
export const inferSchema = (example: Json): JsonSchema => schemaOfAll([example]);
