import { z } from "zod";
import { jsonObjectSchema, jsonSchema } from "./names.ts";
import { actorSchema } from "./run.ts";
import { EMIT_OUTCOMES } from "./signal.ts";

/** The record of one emit and whom it reached. */
export const firingSchema = z.object({
  /** The emit's own `id` if it had one, so a duplicate shares it. */
  id: z.string(),
  /** Unique to this record. */
  firingId: z.string(),
  signal: z.string(),
  key: z.string().nullable(),
  outcome: z.enum(EMIT_OUTCOMES),
  at: z.iso.datetime(),
  by: actorSchema,
  reached: z.array(z.string()),
  started: z.array(z.string()),
  batchedFor: z.array(z.string()).optional().describe("The pipelines that put it in a batch."),
  /** How it was narrowed. */
  pipeline: z.string().optional(),
  node: z.string().optional(),
  runId: z.string().optional(),
  /** Sent by a test run, or to one. */
  test: z.boolean().optional(),
  /** Something that the emit left undone, and why. */
  note: z.string().optional(),
  /** The `firingId` under which an operator sent it as it should have been. */
  mendedAs: z.string().optional(),
  /** Lists leave these out. */
  metadata: jsonObjectSchema.optional(),
  payload: jsonSchema.optional(),
});
export type Firing = z.infer<typeof firingSchema>;

/** An emit kept for a wait that has not opened yet. */
export const savedSignalSchema = z.object({
  id: z.string(),
  signal: z.string(),
  key: z.string().nullable(),
  pipeline: z.string(),
  /** The run that it is kept for, if it is kept for one. */
  runId: z.string().nullable(),
  cleanup: z.boolean(),
  inBatch: z.boolean().optional().describe("It waits in a batch of its pipeline's Receive Signal."),
  /** Who emitted it. */
  by: actorSchema.optional(),
  savedAt: z.iso.datetime(),
  /** Null while a session, a handler or a batch is bound to take it. */
  expiresAt: z.iso.datetime().nullable(),
  /** Lists leave it out. */
  payload: jsonSchema.optional(),
});
export type SavedSignal = z.infer<typeof savedSignalSchema>;
