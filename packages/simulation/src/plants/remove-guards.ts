import { startVitest } from "vitest/node";
import { GUARDS } from "./guards.ts";
import { planting } from "./planting.ts";

/*
 * Runs the forced-order tests once for each guard, with that guard removed. Its test must then fail, with local or with
 * remote reads: some windows open under only one of the two.
 */

const include = ["packages/engine/src/signals/races.test.ts"];
const projects = [...new Set(Object.values(GUARDS))].map((edits, index) => ({
  edits,
  plugins: [planting(edits)],
  test: { name: `${index}`, include },
}));
const vitest = await startVitest("test", [], { config: false, watch: false, reporters: [{}], projects });
const modules = vitest.state.getTestModules();
await vitest.close();

process.exitCode = 0;
for (const [name, edits] of Object.entries(GUARDS)) {
  const own = modules.find(({ project }) => projects[Number(project.name)]?.edits === edits);
  const tests = [...(own?.children.allTests() ?? [])].filter((test) => test.name.startsWith(name));
  const failed = tests.filter((test) => test.result().state === "failed").length;
  console.log(`${failed} of ${tests.length} fail without their guard: ${name}`);
  if (failed === 0) process.exitCode = 1;
}
