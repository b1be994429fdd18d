import { asObject, type Json, type JsonSchema, ownField } from "@signalbox/model";
import { readPath } from "../compile/compile-node.ts";
import type { Path } from "../syntax/paths.ts";

/** The one type that a schema allows beside null. */
export function soleType({ type }: JsonSchema): Json | undefined {
  const types = Array.isArray(type) ? type.filter((name) => name !== "null") : [type];
  return types.length === 1 ? types[0] : undefined;
}

function memberType(owner: JsonSchema, name: string): JsonSchema {
  const type = soleType(owner);
  if (type === "array" || type === "string") {
    if (name === "length") return { type: "integer" };
    if (!/^\d+$/.test(name)) return {};
    if (type === "string") return { type };
    const tuple = [owner.prefixItems, owner.items].find(Array.isArray);
    return asObject(tuple?.[Number(name)] ?? owner.items);
  }
  const declared = ownField(asObject(owner.properties), name);
  return asObject(declared ?? (owner.patternProperties ? undefined : owner.additionalProperties));
}

/** The type of what a path reads from a value of this type; `{}` when that is not known. */
export function typeAtPath(type: JsonSchema, path: Path): JsonSchema {
  // A Model is embedded whole, so its references start from the nearest schema that has definitions.
  let document = type;
  const follow = (schema: JsonSchema): JsonSchema => {
    if (schema.$defs || schema.definitions) document = schema;
    const { $ref } = schema;
    return typeof $ref === "string" && $ref.startsWith("#/")
      ? asObject(readPath(document, $ref.split("/").slice(1)))
      : schema;
  };
  return path.reduce((owner, step) => follow(memberType(owner, String(step))), follow(type));
}
