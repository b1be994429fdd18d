export * from "./free-port.ts";
export * from "./lifetimes.ts";
export * from "./pipelines.ts";
export * from "./server.ts";
