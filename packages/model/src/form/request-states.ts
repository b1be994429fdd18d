import type { RunStatus } from "../run.ts";

const STOPPED = "Ask whoever looks after this form what to do next.";

/** A run's status, in words for whoever sent the form that started it. */
export const REQUEST_STATES: Record<RunStatus, { label: string; text: string }> = {
  queued: { label: "Queued", text: "Your request has been received, and will be handled in its turn." },
  running: { label: "In progress", text: "Your request has been received, and is being handled." },
  waiting: { label: "Waiting", text: "Your request has been received, and is waiting for its next step." },
  completed: { label: "Completed", text: "Your request has been dealt with." },
  failed: { label: "Failed", text: `Your request could not be completed. ${STOPPED}` },
  "timed-out": { label: "Timed out", text: `Your request was not dealt with in time. ${STOPPED}` },
  cancelled: { label: "Cancelled", text: `Your request was cancelled. ${STOPPED}` },
  rejected: { label: "Not taken", text: "The form was not taking requests. Send it again later." },
  blocked: { label: "Not taken", text: "The form was not taking requests. Send it again later." },
};
