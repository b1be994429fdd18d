import { NODE_DEFINITIONS } from "@signalbox/nodes";
import { TEMPLATES } from "@signalbox/nodes/examples";
import { graph } from "@signalbox/testing/pipelines";
import { expect, test } from "vitest";
import { explore, runScenario, scenarioFromOutcome, scenarioFromRun } from "../index.ts";
import { Player } from "../scenario/player.ts";

const days = (value) => ({ value, unit: "days" });
const subjectOf = (file) => ({ id: "asking", file, registry: NODE_DEFINITIONS });
const asking = (config, nodes, ...paths) =>
  subjectOf(
    graph(
      { start: { type: "manual" }, ask: { type: "ask", title: "Buy", timeout: days(3), ...config }, ...nodes },
      ...["start -> ask", ...paths],
    ),
  );

async function outcomesOf(subject) {
  const { outcomes, samples, findings, complete } = await explore(subject);
  expect([findings, complete]).toEqual([[], true]);
  for (const outcome of outcomes)
    expect((await runScenario(subject, await scenarioFromOutcome(subject, outcome, samples))).failure).toBeNull();
  return outcomes;
}

test("Explore shows each way in which a purchase approval can end", async () => {
  const outcomes = await outcomesOf(subjectOf(TEMPLATES.find(({ id }) => id === "purchase-approval").file));
  expect(
    outcomes.map(({ events, output }) => `${events.at(-1).node} ${events.at(-1).kind} ${output.approved}`).sort(),
  ).toEqual([
    ...["directors decision false", "directors decision true", "directors timeout false"],
    ...["escalation decision false", "escalation decision true", "escalation timeout false"],
    ...["form start true", "manager decision false", "manager decision true"],
  ]);
});

test("it tries who decides and what they fill in, and a timeout that is not wired", async () => {
  const fields = [
    { name: "urgent", type: "boolean" },
    { name: "limit", type: "number" },
  ];
  const done = { type: "finish", output: "{{ ask.decisions[0].by }} {{ ask.decisions[0].fields.urgent }}" };
  const outcomes = await outcomesOf(asking({ people: "a@x.org, b@x.org", fields }, { done }, "ask:approved -> done"));
  expect(outcomes.map(({ output, error }) => String(error?.code ?? output)).sort()).toEqual([
    ...["a@x.org false", "a@x.org true", "ask-timeout", "b@x.org false", "b@x.org true", "null"],
  ]);
});

const escalating = asking(
  { people: "{{ start.payload.who }}", remind: days(1) },
  { late: { type: "if", condition: "{{ ask.reminder === 2 }}" }, done: { type: "finish", output: "escalated" } },
  "ask:notify -> late:true -> done",
);

test("it follows reminders into the Notify branch", async () => {
  expect((await outcomesOf(escalating)).map(({ output }) => output)).toContain("escalated");
});

test("a run with reminders and a group's votes can be saved as a test", async () => {
  const count = { type: "set", values: { told: "{{ (vars.told ?? 0) + 1 }}" } };
  const done = { type: "finish", output: ["{{ vars.told }}", "{{ ask.decisions.map((d) => d.by) }}"] };
  const subject = asking(
    { people: "board", needs: "all", remind: days(1) },
    { count, done },
    "ask:notify -> count",
    "ask:approved -> done",
  );
  const player = await Player.begin(subject, { groups: { board: ["a@x.org", "b@x.org"] } });
  const approve = (by) => ({ decide: { node: "ask", by, approved: true } });
  for (const step of [{ start: {} }, approve("b@x.org"), { advance: days(2) }]) await player.perform(step);
  await expect(player.perform(approve("b@x.org"))).rejects.toThrow(
    'b@x.org has no open task at "ask". These do: a@x.org.',
  );
  await player.perform(approve("a@x.org"));
  const run = await player.rehearsal.run();
  const { entries } = await player.rehearsal.engine.read.journal(run.runId, { limit: 1000 });
  const saved = await scenarioFromRun(subject, "Again", run, entries);
  expect(saved.steps.at(-1).expect.output).toEqual([4, ["b@x.org", "a@x.org"]]);
});
