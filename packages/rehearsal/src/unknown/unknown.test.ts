import { describe, expect, test } from "vitest";
import {
  days,
  delay,
  exploring,
  finish,
  graph,
  receive,
  request,
  set,
  start,
  subjectOf,
  wait,
  when,
} from "../../test/sketches.ts";
import { explore, runScenario, scenarioFromOutcome, toScenario } from "../index.ts";

const taking = (...params) => ({ ...start, params });
const objectOf = (properties, more) => ({ type: "object", properties, required: Object.keys(properties), ...more });
const withModel = (file, name, schema) => ({ ...file, models: { [name]: { schema } } });
const ends = ({ outcomes }) => [...new Set(outcomes.map(({ output, error }) => error?.code ?? output))].sort();
const TEXT = { type: "string" };

/** The nodes in a row, and then an If. */
const asking = (condition, before = { start }) =>
  graph(
    { ...before, check: when(`{{ ${condition} }}`), yes: finish("yes"), no: finish("no") },
    `${Object.keys(before).join(" -> ")} -> check:true -> yes`,
    "check:false -> no",
  );
const inRow = (nodes) => graph({ ...nodes, done: finish("done") }, `${Object.keys(nodes).join(" -> ")} -> done`);

/** It ends in just these ways, with no finding, and each outcome makes a test that passes. */
async function expectEnds(file, expected, others) {
  const subject = subjectOf(file, others);
  const found = await explore(subject);
  expect([ends(found), found.findings, found.gaps]).toEqual([expected, [], []]);
  const scenarios = [];
  for (const outcome of found.outcomes) {
    const scenario = toScenario(JSON.parse(JSON.stringify(await scenarioFromOutcome(subject, outcome, found.samples))));
    expect((await runScenario(subject, scenario)).failure).toBeNull();
    expect(JSON.stringify(scenario.steps)).not.toMatch(/[⟨…]/);
    scenarios.push(scenario);
  }
  return scenarios;
}
const expectBothWays = (file, others) => expectEnds(file, ["no", "yes"], others);
const needsNoAssume = (scenarios) => expect(scenarios.filter(({ assume }) => assume)).toEqual([]);

describe("what a start brings beside its payload", () => {
  test.each([start, receive("Go")])("the metadata of a $type is unknown", async (trigger) => {
    needsNoAssume(await expectBothWays(asking("run.metadata.vip", { start: trigger })));
    await expectBothWays(asking("vars.all.vip", { start: trigger, keep: set({ all: "{{ run.metadata }}" }) }));
    await expectEnds(inRow({ start: trigger, hold: wait("A", { key: "{{ run.metadata.id }}" }) }), ["done"]);
  });

  test("metadata fits its Model, even if nothing reads it, but an emit need give none", async () => {
    const tiered = (file) => withModel(file, "Metadata", objectOf({ tier: { enum: ["gold", "plain"] } }));
    needsNoAssume(await expectBothWays(tiered(asking("run.metadata.tier === 'gold'"))));
    expect(ends(await exploring(tiered(asking("run.metadata.tier"))))).toEqual(["yes"]);
    await expectBothWays(tiered(asking("run.metadata.tier", { start: receive("Go") })));
    await expectEnds(tiered(inRow({ start })), ["done"]);
  });

  test("a called pipeline inherits it, or gets unknown metadata from its caller", async () => {
    const caller = (more) =>
      graph(
        { start, ask: { type: "call-pipeline", pipeline: "child", ...more }, done: finish("{{ ask.output }}") },
        "start -> ask -> done",
      );
    const child = asking("run.metadata.vip");
    for (const more of [{}, { metadata: "{{ start.payload.about }}" }]) {
      expect(ends(await exploring(caller(more), { child }))).toEqual(["no", "yes"]);
    }
  });

  test("a schedule fires at an unknown time, and gives no metadata", async () => {
    const before = { start: { type: "schedule", cron: "0 9 * * *", timezone: "UTC" } };
    needsNoAssume(await expectBothWays(asking("dateParts(start.scheduledAt).weekday === 6", before)));
    await expectBothWays(asking("dateParts(start.scheduledAt).year === 2040", before));
    expect(ends(await exploring(asking("run.metadata.vip", before)))).toEqual(["no"]);
  });

  test("a webhook's headers and query are objects in a test, read or not", async () => {
    await expectBothWays(asking("start.query.fast", { start: { type: "webhook", path: "in" } }));
  });

  test.each(["dateParts(now()).weekday === 6", "run.id.endsWith('a')"])("%s goes both ways", async (condition) => {
    expect(ends(await exploring(asking(condition)))).toEqual(["no", "yes"]);
  });
});

describe("payloads that fit their declarations", () => {
  const order = { start: taking({ name: "order", type: "Order" }) };
  const optional = (type) => taking({ name: "given", type, optional: true });

  test("a nullable object can be null", async () => {
    const address = objectOf({ city: TEXT }, { type: ["object", "null"] });
    const file = (nodes) => withModel(nodes, "Order", objectOf({ address }));
    needsNoAssume(await expectBothWays(file(asking("start.payload.order.address", order))));
    const hold = wait("A", { key: "{{ start.payload.order.address.city }}" });
    await expectEnds(file(inRow({ ...order, hold })), ["done", "invalid-key"]);
  });

  test.each(["start.payload.given === undefined", "start.payload.given === null", "'given' in start.payload"])(
    "an optional parameter can be left out, or null: %s",
    async (condition) => {
      for (const type of ["boolean", "string"]) {
        needsNoAssume(await expectBothWays(asking(condition, { start: optional(type) })));
      }
    },
  );

  test("an optional field of a Model is not null unless its type says so", async () => {
    const file = asking("'rush' in start.payload.order && start.payload.order.rush === null", order);
    const rush = (type) => withModel(file, "Order", objectOf({ rush: { type } }, { required: [] }));
    expect(ends(await exploring(rush("boolean")))).toEqual(["no"]);
    await expectBothWays(rush(["boolean", "null"]));
  });

  test("there can be further fields, however they are read, unless the Model forbids them", async () => {
    const before = { ...order, keep: set({ order: "{{ start.payload.order }}" }) };
    for (const condition of ["vars.order.note", "Object.keys(vars.order).length > 1", "vars.order['no' + 'te']"]) {
      const file = (more) =>
        withModel(asking(condition, before), "Order", objectOf({ rush: { type: "boolean" } }, more));
      await expectBothWays(file());
      expect(ends(await exploring(file({ additionalProperties: false })))).toEqual(["no"]);
    }
  });

  test("an outcome shows only the declared ones", async () => {
    const nodes = {
      start: taking({ name: "id", type: "string" }),
      done: finish(["{{ start.payload }}", "Is {{ start.payload }}"]),
    };
    const shown = { id: "⟨start.payload.id⟩" };
    expect(ends(await exploring(graph(nodes, "start -> done")))).toEqual([[shown, `Is ${JSON.stringify(shown)}`]]);
  });

  test("an optional parameter is left out where a node needs it, but not past a check", async () => {
    const [given, key] = [optional("string"), "{{ start.payload.given }}"];
    await expectEnds(inRow({ start: given, hold: wait("A", { key }) }), ["done", "invalid-key"]);
    const kept = { start: given, keep: set({ id: key }), hold: wait("A", { key: "{{ vars.id }}" }) };
    await expectEnds(inRow(kept), ["done", "invalid-key"]);
    for (const node of [
      { ...request, url: key },
      { type: "delay", until: key },
    ]) {
      expect(ends(await exploring(inRow({ start: given, node })))).toContain("invalid-config");
    }
    const checked = graph({ start: given, has: when(key), hold: wait("A", { key }) }, "start -> has:true -> hold");
    await expectEnds(checked, [null]);
  });

  test("it is not complete if there are too many of those to try", async () => {
    const names = ["a", "b", "c", "d"];
    const holds = Object.fromEntries(names.map((name) => [name, wait(name, { key: `{{ start.payload.${name} }}` })]));
    const params = names.map((name) => ({ name, type: "string", optional: true }));
    const { gaps } = await exploring(inRow({ start: taking(...params), ...holds }));
    expect(gaps).toContain("⟨start.payload.d⟩ can be missing, which was not tried.");
  });
});

describe("a run whose id is unknown", () => {
  const race = (...branches) => ({ type: "wait-for-any", timeout: days(1), continueOnTimeout: true, branches });
  const job = { name: "job", run: "{{ start.payload.id }}" };

  test("ends in each way, or outlasts the wait", async () => {
    const file = graph(
      { start, race: race(job), ended: finish("{{ race.outcome.status }}"), late: finish("late") },
      "start -> race:job -> ended",
      "race:timeout -> late",
    );
    const found = await exploring(file);
    expect(ends(found)).toEqual(["cancelled", "completed", "failed", "late", "timed-out", "⟨race.outcome.status⟩"]);
    expect(found).toMatchObject({ complete: true, findings: [] });
    expect(found.outcomes.map(({ summary }) => summary)).toContain("The run that Race waits for fails → completes");
  });

  test("races with signals and with other runs", async () => {
    const others = [
      { name: "stop", signal: "Stop" },
      { name: "other", run: "{{ start.payload.other }}" },
    ];
    const file = graph(
      { start, race: race(job, ...others), done: finish("{{ race.winner }}") },
      "start -> race -> done",
    );
    expect(ends(await exploring(file))).toEqual(["job", "other", "stop", "timeout"]);
  });

  test("may have ended before the wait opens", async () => {
    const file = graph(
      { start, pause: delay(1), race: race(job), early: finish("early"), other: finish("other") },
      "start -> pause -> race -> early",
      "pause -> other",
    );
    expect(ends(await exploring(file))).toEqual(["early", "other"]);
  });
});
