/** `closed` is a task that was still open when its question ended. A deputy who has decided for another has `stood-in`. */
export const TASK_STATUSES = ["open", "approved", "rejected", "handed-on", "closed", "stood-in"] as const;
export type TaskStatus = (typeof TASK_STATUSES)[number];
