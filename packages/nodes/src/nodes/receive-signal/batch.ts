import { asObject, type Json, type JsonObject, LIMITS, toMilliseconds } from "@signalbox/model";
import { z } from "zod";
import type { BatchRule, Field, Mistake, SummaryPart } from "../../definition.ts";
import { timeLimitSchema } from "../../parts/schemas.ts";
import { lasting } from "../../parts/summary.ts";

export const batchSchema = z.strictObject({
  quiet: timeLimitSchema.optional(),
  window: timeLimitSchema.optional(),
  max: z.int().min(1).max(LIMITS.batchSignals).optional(),
});

export const BATCH_FIELD: Field = {
  label: "Batch",
  help: "Gathers the signals of each Signal ID, and starts one run for them all as soon as one of these is reached.",
  literal: true,
  shownIf: ({ session, batch }) => session !== true || batch !== undefined,
  control: {
    kind: "group",
    fields: {
      quiet: {
        label: "Quiet for",
        control: { kind: "duration" },
        help: "No further signal has come for this long.",
        placeholder: "None",
        literal: true,
      },
      window: {
        label: "Window",
        control: { kind: "duration" },
        help: "This long has passed since the first signal.",
        placeholder: "None",
        literal: true,
      },
      max: { label: "Most signals", control: { kind: "number" }, help: "This many have come.", literal: true },
    },
  },
};

export function batchRule({ batch }: JsonObject): BatchRule | undefined {
  const { data } = batchSchema.safeParse(batch);
  if (!data) return undefined;
  const { quiet, window, max = LIMITS.batchSignals } = data;
  return { quiet: quiet && toMilliseconds(quiet), window: window && toMilliseconds(window), max };
}

export function batchMistakes({ batch, session }: JsonObject): Mistake[] {
  if (batch === undefined) return [];
  if (session === true) {
    const message = "A session takes its signals one by one, so it cannot have a Batch. Turn off one of the two.";
    return [{ field: "batch", message }];
  }
  const isEmpty = JSON.stringify(batch) === "{}";
  return isEmpty
    ? [{ field: "batch", message: "Say when a batch is complete: give Quiet for, Window or Most signals." }]
    : [];
}

export function aboutBatch(batch: Json | undefined): SummaryPart[] {
  const { quiet, window, max } = asObject(batch);
  return [
    ...(quiet === undefined ? [] : [" · until quiet for ", ...lasting(quiet)]),
    ...(window === undefined ? [] : [quiet === undefined ? " · for " : " · at most ", ...lasting(window)]),
    ...(typeof max === "number" ? [` · up to ${max.toLocaleString("en")}`] : []),
  ];
}
