import { z } from "zod";
import { jsonSchema, nameSchema } from "./names.ts";

export const ROW_OPERATIONS = ["get", "set", "create", "add", "append", "take"] as const;
export type RowOperation = (typeof ROW_OPERATIONS)[number];

export const tableNameSchema = nameSchema.max(100);

export const tableRowSchema = z.object({
  key: z.string(),
  value: jsonSchema,
  revision: z.int().describe("Rises with each change."),
  updatedAt: z.iso.datetime(),
  expiresAt: z.iso.datetime().nullable(),
});
export type TableRow = z.infer<typeof tableRowSchema>;
export type KeyedValue = Pick<TableRow, "key" | "value">;
