export type { Page, PageRequest } from "./page.ts";
export * from "./runs.ts";
export * from "./signal-rows.ts";
