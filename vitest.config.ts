import { defineConfig } from "vitest/config";

const END_TO_END = "**/*.e2e.test.ts";

export default defineConfig({
  test: {
    // Most tests wait for a server or a browser, so no core need be left to the runner.
    maxWorkers: "100%",
    // Loading the engine, the nodes and Playwright anew for each file would take minutes in all.
    isolate: false,
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["{apps,packages,test}/**/*.test.{ts,tsx}"],
          exclude: [END_TO_END, "**/node_modules/**"],
          testTimeout: 60_000,
          hookTimeout: 60_000,
        },
      },
      {
        // These drive the built product, so they need `npm run build` first.
        extends: true,
        test: {
          name: "e2e",
          include: [END_TO_END],
          testTimeout: 120_000,
          hookTimeout: 120_000,
          expect: { poll: { timeout: 15_000 } },
        },
      },
    ],
  },
});
