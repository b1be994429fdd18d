import { z } from "zod";

const compiledSchemas = new WeakMap<z.ZodType, z.ZodType>();

/** The same schema with zod's generated fast path, made on first use. A page whose policy forbids that goes without. */
export function compiled<Schema extends z.ZodType>(schema: Schema): Schema {
  let fast = compiledSchemas.get(schema);
  if (!fast) {
    fast = z.config().jitless ? schema : z.compile(schema);
    compiledSchemas.set(schema, fast);
  }
  return fast as Schema;
}
