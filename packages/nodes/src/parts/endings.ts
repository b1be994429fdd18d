import type { EndStatus } from "@signalbox/model";

/** How a run ended, as the rest of a sentence about it. */
export const ENDINGS: Record<EndStatus, string> = {
  completed: "completed",
  failed: "failed",
  "timed-out": "timed out",
  cancelled: "was cancelled",
  rejected: "was rejected by its concurrency limit",
  blocked: "was blocked because it is halted",
};
