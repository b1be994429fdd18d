export * from "./storage/keys.ts";
export * from "./storage/store.ts";
export * from "./storage/tables.ts";
export * from "./storage/tallies.ts";
