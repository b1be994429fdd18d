import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { defineConfig } from "rolldown";
import { viteImportGlobPlugin } from "rolldown/experimental";

const NODES = "../../packages/nodes/src/nodes";

/** A file that an executor runs on a thread of its own is an entry of the bundle. */
const workers = readdirSync(NODES, { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith("-worker.ts"))
  .map((path) => [basename(path, ".ts"), `${NODES}/${path}`]);

export default defineConfig({
  input: { signalbox: "src/cli/main.ts", ...Object.fromEntries(workers) },
  // It finds the executor in each node's folder.
  plugins: [viteImportGlobPlugin()],
  platform: "node",
  // These bring files of their own, so they are the package's only dependencies. pg asks for the last, and does without.
  external: ["better-sqlite3", "@jitl/quickjs-wasmfile-release-sync", "pg-native"],
  // The CommonJS entry of jsonc-parser is UMD, whose requires a bundler cannot follow.
  resolve: { mainFields: ["module", "main"] },
  transform: { target: "node20.19" },
  output: { dir: "dist", format: "esm", cleanDir: !process.argv.includes("--watch") },
});
