import { NODE_DEFINITIONS } from "@signalbox/nodes";
import { expect, test } from "vitest";
import { emit, finish, graph, request, start, subjectOf } from "../../test/sketches.ts";
import { describeStep, runScenario, toScenario } from "../index.ts";

const file = graph(
  {
    start,
    call: request,
    tell: emit("Told"),
    ask: { type: "call-pipeline", pipeline: "child" },
    sorry: finish("{{ call.error.code }} {{ call.status }}"),
  },
  "start -> call -> tell -> ask",
  "call:error -> sorry",
);

async function failureOf(mocks, ...steps) {
  const scenario = toScenario({ name: "A test", mocks, steps: [{ start: {} }, ...steps] });
  return (await runScenario(subjectOf(file), scenario)).failure;
}
const GOES_ON = { expect: { waitingAt: ["ask"] } };

test.each([199, 302, 500])("the status %i is an error, in a mock and in a step", async (status) => {
  const [outputs, refused] = [{ status }, { expect: { output: `http-status ${status}` } }];
  const step = { resolve: { node: "call", outputs } };
  expect([await failureOf({ call: { outputs } }, refused), await failureOf({}, step, refused)]).toEqual([null, null]);
  expect(describeStep(step, NODE_DEFINITIONS).text).toBe("Let call fail");
});

test("a status in 2xx goes on, and an error that is given stands", async () => {
  expect(await failureOf({ call: { outputs: { status: 204 } } }, GOES_ON)).toBeNull();
  const call = { outputs: { status: 500 }, error: { code: "own", message: "No." } };
  expect(await failureOf({ call }, { expect: { output: "own 500" } })).toBeNull();
});

test("a result that no real call could give fails the test", async () => {
  const misspelt = 'The test gives "call" the output "stats", which it does not have. Did you mean "status"?';
  expect(await failureOf({ call: { outputs: { stats: 200 } } }, GOES_ON)).toBe(misspelt);
  expect(await failureOf({}, { resolve: { node: "call", outputs: { stats: 200 } } }, GOES_ON)).toContain(misspelt);
  expect(await failureOf({ child: { outputs: { result: 1 } } }, GOES_ON)).toContain("Its outputs are output.");
  expect(await failureOf({ tell: { outputs: { outcom: "saved" } } }, GOES_ON)).toContain('Did you mean "outcome"?');
  expect(await failureOf({ call: { outputs: { status: "500" } } }, GOES_ON)).toContain("must be a whole number");
});
