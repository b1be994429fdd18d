import { z } from "zod";
import { durationSchema } from "../duration.ts";
import { LIMITS } from "../limits.ts";
import { jsonSchema } from "../names.ts";
import { tableNameSchema, tableRowSchema } from "../table.ts";
import { page, pageQuery, type Routes, text } from "./route.ts";

const ofTable = z.object({ table: tableNameSchema });
const ofRow = ofTable.extend({ key: text });

export const tableRoutes = {
  "GET /api/tables": {
    name: "listTables",
    scope: "read",
    summary: "List the tables that have rows, by name",
    query: pageQuery({}),
    reply: page({ tables: z.array(z.object({ name: z.string(), rows: z.int() })) }),
  },
  "GET /api/tables/:table": {
    name: "listRows",
    scope: "read",
    summary: "List a table's rows, by key",
    description: "A page can be short, or empty, though more follow. Only a null `next` means the end.",
    params: ofTable,
    query: pageQuery({ q: text.optional().describe("Text that the key or the value holds, in any case.") }),
    reply: page({ rows: z.array(tableRowSchema) }),
  },
  "POST /api/tables/:table": {
    name: "setRows",
    scope: "operate",
    summary: "Set several rows, all or none",
    params: ofTable,
    body: z.strictObject({
      rows: z.array(z.strictObject({ key: text, value: jsonSchema })).max(LIMITS.rowsInOneRequest),
    }),
  },
  "DELETE /api/tables/:table": {
    name: "deleteTable",
    scope: "operate",
    summary: "Delete all the rows of a table",
    params: ofTable,
  },
  "GET /api/tables/:table/:key": {
    name: "getRow",
    scope: "read",
    summary: "Get a row",
    params: ofRow,
    reply: tableRowSchema,
  },
  "PUT /api/tables/:table/:key": {
    name: "setRow",
    scope: "operate",
    summary: "Set a row",
    params: ofRow,
    body: z.strictObject({
      value: jsonSchema,
      keepFor: durationSchema.nullable().optional().describe("Null is for ever. Left out, its expiry stays as it is."),
      ifRevision: z.int().min(0).optional().describe("Gives 412 unless the row is at this revision; 0 for no row."),
    }),
    reply: tableRowSchema,
  },
  "DELETE /api/tables/:table/:key": { name: "deleteRow", scope: "operate", summary: "Delete a row", params: ofRow },
} as const satisfies Routes;
