import { NODE_DEFINITIONS, withValueAt } from "@signalbox/nodes";
import { graph } from "@signalbox/testing/pipelines";
import { expect, test } from "vitest";
import { explore, runScenario, scenarioFromOutcome, toScenario } from "../index.ts";

const days = (value) => ({ value, unit: "days" });
const file = {
  ...graph(
    {
      hook: { type: "webhook", path: "orders" },
      reply: { type: "respond", status: 201, body: { run: "{{ run.id }}" } },
      isLarge: { type: "if", condition: "{{ hook.payload.amount > 1000 }}" },
      charge: { type: "http-request", method: "POST", url: "https://pay.example/charges", body: { cents: 5 } },
      hold: { type: "long-wait", signal: "Shipped", timeout: days(2), continueOnTimeout: true },
      child: { type: "call-pipeline", pipeline: "invoice", payload: { copies: 1 } },
      tell: { type: "emit-signal", signal: "Done", payload: { ok: true } },
    },
    "hook -> reply -> isLarge:true -> charge -> hold -> child -> tell",
  ),
  settings: { timeout: days(30) },
};
const subjectOf = (file) => ({ id: "p", file, registry: NODE_DEFINITIONS });
const config = (node, ...path) => ["nodes", file.nodes.findIndex(({ id }) => id === node), "config", ...path];

const { outcomes, samples } = await explore(subjectOf(file));
const tests = await Promise.all(outcomes.map((outcome) => scenarioFromOutcome(subjectOf(file), outcome, samples)));
const saved = toScenario(
  JSON.parse(JSON.stringify(tests.find(({ steps }) => steps.at(-1).expect.path.includes("tell")))),
);

test("a saved test passes, and still does after a change that alters nothing that it does", async () => {
  expect((await runScenario(subjectOf(file), saved)).failure).toBeNull();
  const reworded = withValueAt(file, config("charge", "body", "cents"), "{{ 2 + 3 }}");
  expect((await runScenario(subjectOf(reworded), saved)).failure).toBeNull();
});

test.each([
  ['"hold" waits is 2 seconds, but should be 2 days', config("hold", "timeout", "unit"), "seconds"],
  ["time limit is 40 days, but should be 30 days", ["settings", "timeout"], days(40)],
  ["response.status is 500, but should be 201", config("reply", "status"), 500],
  ['"charge", body.cents is 500, but should be 5', config("charge", "body", "cents"), 500],
  ['"charge", url is "https://pay.example/refunds"', config("charge", "url"), "https://pay.example/refunds"],
  ['"child", payload.copies is 2', config("child", "payload", "copies"), 2],
  ["emitted[0].payload.ok is false", config("tell", "payload", "ok"), false],
  ["(resolve): After hook → reply, the run went another way: to isLarge.false", config("isLarge", "condition"), false],
])("a saved test fails with: %s", async (words, path, value) => {
  expect((await runScenario(subjectOf(withValueAt(file, path, value)), saved)).failure).toContain(words);
});

test.each(["2030-01-05T10:00:00+01:00", "2030-01-05 09:00", "2030-01-05T10:00[Europe/Berlin]"])(
  "a start can be scheduled at %s",
  async (scheduledAt) => {
    const tick = { type: "schedule", cron: "0 9 * * *", timezone: "UTC" };
    const scheduled = graph({ tick, done: { type: "finish", output: "{{ tick.scheduledAt }}" } }, "tick -> done");
    const steps = [{ start: { scheduledAt } }, { expect: { output: "2030-01-05T09:00:00.000Z" } }];
    expect((await runScenario(subjectOf(scheduled), toScenario({ name: "t", steps }))).failure).toBeNull();
  },
);
