import { NODE_DEFINITIONS } from "@signalbox/nodes";
import { expect, test } from "vitest";
import { mailServer } from "../../nodes/src/testing/mail-server/mail-server.ts";
import { finish, graph, start } from "../test/sketches.ts";
import { explore, runScenario, scenarioFromOutcome, scenarioFromRun } from "./index.ts";
import { Player } from "./scenario/player.ts";

const subject = {
  id: "main",
  registry: new Map([...NODE_DEFINITIONS, [mailServer.type, mailServer]]),
  file: graph(
    {
      start,
      lookUp: { type: mailServer.type, domain: "{{ start.payload.domain }}" },
      done: finish("{{ lookUp.host }}"),
    },
    "start -> lookUp -> done",
  ),
};

test("Explore tries a new node's call both ways, and saves each as a test with its samples", async () => {
  const { outcomes, complete, samples } = await explore(subject);
  const tests = await Promise.all(outcomes.map((outcome) => scenarioFromOutcome(subject, outcome, samples)));
  expect(complete).toBe(true);
  expect(tests.map(({ steps }) => steps.at(-1).expect).sort((a, b) => a.status.localeCompare(b.status))).toMatchObject([
    { status: "completed", output: "mail.example.com" },
    { status: "failed", error: { code: "no-mail-server", node: "lookUp" } },
  ]);
  for (const saved of tests) expect((await runScenario(subject, saved)).failure).toBeNull();
});

test("a run through a new node is saved as a test with what its call gave", async () => {
  const resolve = { node: "lookUp", outputs: { host: "mx.example.org" } };
  const player = await Player.begin(subject, {});
  for (const step of [{ start: { payload: { domain: "example.org" } } }, { resolve }]) await player.perform(step);
  const run = await player.rehearsal.run();
  const { entries } = await player.rehearsal.engine.read.journal(run.runId, { limit: 100 });
  const saved = await scenarioFromRun(subject, "Again", run, entries);
  expect(saved.steps).toContainEqual({ resolve });
  expect((await runScenario(subject, saved)).failure).toBeNull();
});
