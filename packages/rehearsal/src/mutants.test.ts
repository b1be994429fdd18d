import { checkPipeline, declarationsWith, NODE_DEFINITIONS } from "@signalbox/nodes";
import { TEMPLATES } from "@signalbox/nodes/examples";
import { expect, test } from "vitest";
import { Chance } from "../../simulation/src/chance.ts";
import { mutantsOf } from "../test/mutants.ts";
import { testsOfExample } from "./examples.ts";
import { runScenario } from "./index.ts";

const NOTHING = { signals: new Map(), models: new Map() };

/** The mutant comes first, so that its declarations count. The other examples must still publish beside it. */
async function fateOf(id, mutant) {
  const files = new Map([
    [id, mutant],
    ...TEMPLATES.flatMap((other) => (other.id === id ? [] : [[other.id, other.file]])),
  ]);
  const declarations = declarationsWith(NOTHING, files, NODE_DEFINITIONS);
  if ([...files.values()].some((file) => checkPipeline(file, declarations, NODE_DEFINITIONS).length > 0))
    return "refused";
  for (const scenario of testsOfExample(id)) {
    const { failure } = await runScenario({ id, file: mutant, others: files, registry: NODE_DEFINITIONS }, scenario);
    // Callers from outside cannot be checked before they call.
    if (failure?.includes("does not fit the pipeline's parameters")) return "refuses its start";
    if (failure) return failure;
  }
  return "as before";
}

test("each slip in an example is refused, or changes nothing", { timeout: 60_000 }, async ({ annotate }) => {
  const chance = new Chance(1);
  const counts = { refused: 0, "refuses its start": 0, "as before": 0 };
  const survivors = [];
  for (const { id, file } of TEMPLATES) {
    for (const mutant of mutantsOf(file, chance)) {
      const fate = await fateOf(id, mutant.file);
      if (fate in counts) counts[fate]++;
      else survivors.push(`${id} ${mutant.what}: ${fate}`);
    }
  }
  await annotate(JSON.stringify(counts));
  expect(survivors).toEqual([]);
  expect(counts.refused).toBeGreaterThan(300);
});
