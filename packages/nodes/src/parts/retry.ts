import { type Duration, durationSchema } from "@signalbox/model";
import { z } from "zod";
import type { Field } from "../definition.ts";

export interface Retry {
  attempts: number;
  backoff: Duration;
}

export const retrySchema = ({ attempts, backoff }: Retry) =>
  z.strictObject({ attempts: z.int().min(1).default(attempts), backoff: durationSchema.default(backoff) }).prefault({});

/** `help` says what is tried again. */
export const retryField = ({ attempts, backoff }: Retry, help: string): Field => ({
  label: "Retry",
  help,
  advanced: true,
  control: {
    kind: "group",
    fields: {
      attempts: { label: "Attempts", control: { kind: "number" }, help: "Tries in all.", fallback: attempts },
      backoff: {
        label: "Backoff",
        control: { kind: "duration" },
        help: "The pause before the second try. Later pauses double, up to an hour.",
        fallback: { ...backoff },
      },
    },
  },
});
