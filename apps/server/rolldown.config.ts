import { defineConfig } from "rolldown";

export default defineConfig({
  input: { signalbox: "src/cli/main.ts", "code-worker": "src/calls/code/code-worker.ts" },
  platform: "node",
  // These bring files of their own, so they are the package's only dependencies. pg asks for the last, and does without.
  external: ["better-sqlite3", "@jitl/quickjs-wasmfile-release-sync", "pg-native"],
  // The CommonJS entry of jsonc-parser is UMD, whose requires a bundler cannot follow.
  resolve: { mainFields: ["module", "main"] },
  transform: { target: "node20.19" },
  output: { dir: "dist", format: "esm", cleanDir: !process.argv.includes("--watch") },
});
