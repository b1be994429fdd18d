export type { Commands } from "./commands.ts";
export type { ConfigPath } from "./config-edits.ts";
export { createEditor, type Editor, type Samples } from "./editor.ts";
export { type Fix, fixesFor } from "./fixes.ts";
export * from "./hooks.ts";
