import { z } from "zod";
import { jsonObjectSchema } from "./names.ts";
import { actorSchema } from "./run.ts";

export const auditEntrySchema = z.object({
  id: z.string(),
  at: z.iso.datetime(),
  by: actorSchema,
  action: z.string().describe("What was done, such as `sign-in`, `cancel-run` or `decide-task`."),
  target: z.string().optional().describe("What it was done to: a run's or a pipeline's id, an address, or a name."),
  details: jsonObjectSchema.optional(),
});
export type AuditEntry = z.infer<typeof auditEntrySchema>;

/** What the audit log is told. Nothing erases an entry, so it never holds titles, comments, fields or payloads. */
export type Act = Omit<AuditEntry, "id" | "at">;
