export * from "./check-shape.ts";
export * from "./pipeline-file.ts";
export { readJson, toText } from "./read-json.ts";
export { readJsonInSlices } from "./read-json-in-slices.ts";
export * from "./written-json.ts";
