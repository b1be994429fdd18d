export * from "./decision.ts";
export * from "./definition.ts";
