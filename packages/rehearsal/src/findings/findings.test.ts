import { describe, expect, test } from "vitest";
import {
  days,
  delay,
  emit,
  exploring,
  fail,
  finish,
  graph,
  receive,
  request,
  sequence,
  set,
  start,
  wait,
  when,
} from "../../test/sketches.ts";

/** Each finding as its code, its node and its events. */
const findings = async (file, others) =>
  (await exploring(file, others)).findings.map(({ code, node, summary }) => [code, node, summary]);
const plainWait = (signal, more) => wait(signal, { type: "wait-for-signal", ...more });

describe("signal-can-be-missed", () => {
  test("a Wait for Signal that opens after a call can miss the reply; a Long Wait cannot", async () => {
    expect(await findings(sequence({ ask: request, reply: plainWait("Reply") }))).toEqual([
      ["signal-can-be-missed", "reply", "Reply comes before Reply waits, and is lost → Ask succeeds"],
    ]);
    expect(await findings(sequence({ ask: request, reply: wait("Reply") }))).toEqual([]);
  });

  test("one that is open from the start, or asks from its Waiting pin, misses nothing", async () => {
    expect(await findings(sequence({ reply: plainWait("Reply") }))).toEqual([]);
    const nodes = { start, pause: delay(1), reply: plainWait("Reply"), ask: request };
    expect(await findings(graph(nodes, "start -> pause -> reply:waiting -> ask"))).toEqual([]);
  });

  test("another pipeline's reply is lost only if it really comes first", async () => {
    const file = sequence({ ask: emit("Ask"), pause: delay(2), reply: plainWait("Reply", { timeout: days(5) }) });
    const service = (after) =>
      graph({ asked: receive("Ask"), work: delay(after), tell: emit("Reply") }, "asked -> work -> tell");
    expect(await findings(file, { service: service(1) })).toEqual([
      ["signal-can-be-missed", "reply", "Work in service ends after 1 day → Pause ends after 2 days"],
    ]);
    expect(await findings(file, { service: service(3) })).toEqual([]);
  });
});

describe("payload-after-timeout", () => {
  const reading = (output) => sequence({ hold: wait("Paid"), done: finish(output) });

  test("a payload that is read after its wait timed out", async () => {
    expect(await findings(reading("{{ hold.payload.amount }}"))).toEqual([
      ["payload-after-timeout", "done", "Hold times out after 1 day"],
    ]);
  });

  test.each(["{{ hold.payload.amount ?? 0 }}", "{{ hold.timedOut ? 0 : hold.payload.amount }}"])(
    "not in %s",
    async (output) => expect(await findings(reading(output))).toEqual([]),
  );

  test("not behind a check of timedOut, nor when the Timeout pin leads elsewhere", async () => {
    const nodes = { start, hold: wait("Paid"), done: finish("{{ hold.payload.amount }}") };
    const checked = graph({ ...nodes, late: when("{{ hold.timedOut }}") }, "start -> hold -> late:false -> done");
    const wired = graph({ ...nodes, late: fail("Late") }, "start -> hold -> done", "hold:timeout -> late");
    expect([await findings(checked), await findings(wired)]).toEqual([[], []]);
  });
});

describe("unreachable-node", () => {
  const guarded = (limit) =>
    graph(
      { start, note: set({ limit }), big: when("{{ vars.limit > 10 }}"), hold: delay(1), done: finish(1) },
      "start -> note -> big:true -> hold -> done",
    );

  test("the first node behind a condition that never holds, but not one on unknown data", async () => {
    const [finding, ...more] = (await exploring(guarded(5))).findings;
    expect([finding.code, finding.node, more]).toEqual(["unreachable-node", "hold", []]);
    expect(finding.message).toContain('No path reaches "hold", nor the node after it.');
    expect(await findings(guarded("{{ start.payload.limit }}"))).toEqual([]);
  });

  test("a finding calls a node by its label", async () => {
    const file = guarded(5);
    file.nodes.find(({ id }) => id === "hold").label = "Cooling off";
    expect((await exploring(file)).findings[0].message).toContain('No path reaches "Cooling off"');
  });

  test("a node that no edge leads to, but not one that is there for an error", async () => {
    const nodes = { start, note: set({ a: 1 }), sorry: fail("Sorry") };
    expect(await findings(graph(nodes, "start -> note"))).toEqual([["unreachable-node", "sorry", ""]]);
    expect(await findings(graph(nodes, "start -> note:error -> sorry"))).toEqual([]);
  });
});

describe("pipelines-wait-on-each-other", () => {
  const seller = sequence({ money: wait("Paid"), ship: emit("Shipped") });

  test("each sends only after it has had the other's signal", async () => {
    const { findings } = await exploring(sequence({ goods: wait("Shipped"), pay: emit("Paid") }), { seller });
    expect(findings).toMatchObject([{ code: "pipelines-wait-on-each-other", node: "goods", summary: "Starts" }]);
    expect(findings[0].message).toContain('"goods" waits for Shipped, while "money" in seller waits for Paid.');
  });

  test("a caller that would send what its child waits for only after the call", async () => {
    const file = sequence({ buy: { type: "call-pipeline", pipeline: "seller" }, pay: emit("Paid") });
    expect(await findings(file, { seller })).toEqual([["pipelines-wait-on-each-other", "buy", "Starts"]]);
  });

  test("not if one sends first, or from its Waiting pin", async () => {
    const nodes = { start, pay: emit("Paid"), goods: wait("Shipped") };
    expect(await findings(graph(nodes, "start -> pay -> goods"), { seller })).toEqual([]);
    expect(await findings(graph(nodes, "start -> goods:waiting -> pay"), { seller })).toEqual([]);
  });
});

describe("wait-outlasts-timeout", () => {
  const limited = (limit) => ({
    ...sequence({ first: wait("A", { timeout: days(3) }), second: wait("B", { timeout: days(3) }) }),
    settings: { timeout: days(limit) },
  });

  test("a wait that its run's timeout cuts off, on the path that is slow enough", async () => {
    expect(await findings(limited(5))).toEqual([["wait-outlasts-timeout", "second", "First times out after 3 days"]]);
    expect(await findings(limited(7))).toEqual([]);
  });

  const inRow = (limit, before) => ({
    ...graph(
      { start, before, hold: wait("B", { timeout: days(2) }), late: fail("Late") },
      "start -> before -> hold",
      ...(before.signal ? ["before:timeout -> late"] : ["before:error -> late"]),
    ),
    settings: { timeout: limit },
  });

  test("one that is cut off only if the signal before it comes late", async () => {
    const first = wait("A", { timeout: days(2) });
    const found = (await exploring(inRow(days(3), first))).findings;
    expect(found).toMatchObject([{ code: "wait-outlasts-timeout", node: "hold", summary: "Before gets A" }]);
    expect(found[0].message).toContain("if it opens late");
    expect(await findings(inRow(days(4), first))).toEqual([]);
  });

  test("not because of an outside call, or of something that can take any time", async () => {
    expect(await findings(inRow({ value: 2 * 24 * 60 + 1, unit: "minutes" }, request))).toEqual([]);
    expect(await findings(inRow(days(30), { ...request, retry: { attempts: 3 } }))).toEqual([]);
    expect(await findings(inRow(days(30), { type: "call-pipeline", pipeline: "other" }))).toEqual([]);
  });

  test("a wait that outlasts its sender's patience, seen from either side", async () => {
    const sender = (limit) => sequence({ ask: emit("Build", { waitForCompletion: true, waitTimeout: days(limit) }) });
    const builder = graph({ asked: receive("Build"), work: delay(2) }, "asked -> work");
    const finding = ["wait-outlasts-timeout", "work", "Starts"];
    expect(await findings(sender(1), { builder })).toEqual([finding]);
    expect(await findings(builder, { sender: sender(1) })).toEqual([finding]);
    expect([await findings(sender(3), { builder }), await findings(builder, { sender: sender(3) })]).toEqual([[], []]);
  });

  test("not the last round of a cycle that the run's timeout is meant to end", async () => {
    const file = {
      ...sequence({ pause: delay(2), remind: emit("Nudge") }, "remind -> pause"),
      settings: { timeout: days(7) },
    };
    expect(await findings(file)).toEqual([]);
  });
});

describe("partly-undone", () => {
  const post = { ...request, method: "POST" };
  const order = (charge, ...paths) =>
    graph(
      { start, reserve: post, charge, late: fail("Late"), release: post, ...(paths.length > 0 && { refund: post }) },
      "start -> reserve -> charge -> late",
      "reserve:undo -> release",
      ...paths,
    );

  test("an effect that is left while another is undone is found", async () => {
    expect(await findings(order(post))).toEqual([["partly-undone", "charge", expect.any(String)]]);
  });

  test("one that is undone too, or only reads, is not", async () => {
    expect(await findings(order(post, "charge:undo -> refund"))).toEqual([]);
    expect(await findings(order(request))).toEqual([]);
  });
});
