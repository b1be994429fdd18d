import { NODE_DEFINITIONS } from "@signalbox/nodes";
import { graph } from "@signalbox/testing/pipelines";
import { expect, test } from "vitest";
import { explore, runScenario, scenarioFromOutcome, scenarioFromRun } from "../index.ts";
import { Replay } from "../replay/replay.ts";
import { Player } from "./player.ts";

const waiting = (value) =>
  graph(
    {
      start: { type: "manual" },
      hold: { type: "long-wait", signal: "Paid", timeout: { value, unit: "days", calendar: "shop" } },
      paid: { type: "finish", output: "paid" },
      late: { type: "finish", output: "{{ workingAdd(now(), 1, 'hours', 'bank') }}" },
    },
    "start -> hold -> paid",
    "hold:timeout -> late",
  );
const shop = { timezone: "UTC", hours: { mon: ["09:00-17:00"], sat: ["09:00-12:00"] } };
const subject = { id: "p", file: waiting(1), registry: NODE_DEFINITIONS, calendars: new Map([["shop", shop]]) };

test("Explore needs no calendar, and each of its tests carries those that it names", async () => {
  const { outcomes, samples } = await explore(subject);
  const tests = await Promise.all(outcomes.map((outcome) => scenarioFromOutcome(subject, outcome, samples)));
  expect(new Set(tests.map(({ steps }) => steps.at(-1).expect.path.at(-1)))).toEqual(new Set(["paid", "late"]));
  for (const one of tests) {
    expect(one.calendars).toMatchObject({ shop, bank: {} });
    expect((await runScenario(subject, one)).failure).toBeNull();
  }
});

test("a run that timed out in working time becomes a test, and replays by the calendar", async () => {
  const calendars = { shop, bank: shop };
  const player = await Player.begin(subject, { calendars, startsAt: "2027-03-27T10:00Z" });
  await player.perform({ start: {} });
  await player.perform({ advance: { value: 2, unit: "days" } });
  const [run, journal] = [await player.rehearsal.run(), await player.rehearsal.journal(true)];
  const server = { ...subject, calendars: new Map(Object.entries(calendars)), models: new Map() };
  const made = await scenarioFromRun(server, "t", run, journal);
  expect(Date.parse(made.steps.at(-1).expect.output)).toBe(Date.parse("2027-03-29T11:00Z"));

  const replayOn = (draft) => new Replay({ ...server, draft, fileOf: async () => subject.file }).play(run, journal);
  expect(await replayOn(waiting(1))).toMatchObject({ kind: "same" });
  expect(JSON.stringify(await replayOn(waiting(2)))).toContain("now waits longer");
});
