export * from "./check-shape.ts";
export * from "./pipeline-file.ts";
export * from "./read-json.ts";
export * from "./written-json.ts";
