export * from "./documents.ts";
export * from "./expiry.ts";
export * from "./inbox.ts";
export type { Page, PageRequest } from "./page.ts";
export { findRunIds, listRuns, type RunFilter } from "./runs.ts";
export { readRows } from "./search.ts";
export * from "./signal-rows.ts";
export * from "./signal-waits.ts";
export * from "./undelivered.ts";
