import { z } from "zod";
import { jsonSchema, nameSchema } from "../names.ts";
import { page, pageQuery, type Routes, time } from "./route.ts";

/** Each instance keeps all the values in memory. */
const LONGEST_VALUE = 16_384;

const params = z.object({ name: nameSchema });
const value = jsonSchema
  .refine((given) => given !== null, "must not be null; delete it to unset it")
  .refine(
    (given) => (JSON.stringify(given) ?? "").length <= LONGEST_VALUE,
    `must be at most ${LONGEST_VALUE} characters as JSON`,
  )
  .describe("Text, or any other JSON but null.");

const envValueSchema = z.object({ name: z.string(), value: jsonSchema, updatedAt: time });
export type EnvValue = z.infer<typeof envValueSchema>;

export const envRoutes = {
  "GET /api/env": {
    name: "listEnvValues",
    scope: "read",
    summary: "List environment values, by name",
    query: pageQuery({}),
    reply: page({ values: z.array(envValueSchema) }),
  },
  "GET /api/env/:name": {
    name: "getEnvValue",
    scope: "read",
    summary: "Get an environment value",
    params,
    reply: envValueSchema,
  },
  "PUT /api/env/:name": {
    name: "setEnvValue",
    scope: "edit",
    summary: "Set an environment value",
    description: "Steps read it as `{{ env.NAME }}` from now on, in live runs too. It is never hidden.",
    params,
    body: z.strictObject({ value }),
    reply: envValueSchema,
  },
  "DELETE /api/env/:name": { name: "deleteEnvValue", scope: "edit", summary: "Delete an environment value", params },
} as const satisfies Routes;
