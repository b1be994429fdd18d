import { LIMITS } from "@signalbox/model";
import { expect, test } from "vitest";
import { agent, asking, calling, end, failing, heard, reply, said, tool, turns } from "../../test/agent-rig.ts";
import { ADMIN, fanOut, numbers, onEachStore, sequence, wait } from "../../test/rig.ts";
import { ownerOf } from "../storage/keys.ts";

const CONFIG = { memory: "{{ start.payload.id }}", tools: [{ pipeline: "quick" }, { pipeline: "slow" }] };

onEachStore((newRig) => {
  async function chat(file = asking(CONFIG)) {
    const rig = newRig();
    await rig.engine.declareSignal("Go", { params: [] });
    await rig.publish(tool({}), "quick");
    await rig.publish(tool({ hold: wait("Go") }), "slow");
    await rig.publish(file, "chat");
    const send = async (text, id = "one", pipeline = "chat") => {
      const run = await rig.start(pipeline, { text, id });
      await rig.engine.tick();
      return run;
    };
    return { rig, send, lastHeard: () => heard(turns(rig).at(-1)) };
  }

  test("runs of one pipeline with the same value continue one conversation, tool calls included", async () => {
    const { rig, send, lastHeard } = await chat();
    await send("First");
    await reply(rig, calling(["a", "quick"]));
    await reply(rig, said("Did it."));
    await send("Second");
    expect(lastHeard()).toEqual(["First", "calls a", "a: did a", "Did it.", "Second"]);
    await send("Other", "two");
    expect(lastHeard()).toEqual(["Other"]);
    await send("Elsewhere", "one", await rig.publish(asking(CONFIG)));
    expect(lastHeard()).toEqual(["Elsewhere"]);
  });

  test.each(["", " ", null])("the value %j is refused", async (id) => {
    const { rig, send } = await chat();
    expect([(await rig.run(await send("Hi", id))).error.code, rig.calls]).toEqual(["invalid-key", []]);
  });

  test("runs speak in their order, past those that were cancelled in line", async () => {
    const { rig, send, lastHeard } = await chat();
    const runs = [];
    for (const n of numbers(40)) runs.push(await send(`Q${n}`));
    expect([turns(rig).length, (await rig.run(runs[1])).waits[0].kind]).toEqual([1, "memory"]);
    for (const run of runs.slice(1, 38)) await rig.cancel(run);
    for (const n of [0, 38, 39]) await reply(rig, said(`A${n}`));
    expect([lastHeard(), rig.leftovers(), rig.errors]).toEqual([["Q0", "A0", "Q38", "A38", "Q39"], [], []]);
  });

  test("the next speaks as soon as the Agent has answered, though its run goes on", async () => {
    const { rig, send, lastHeard } = await chat(sequence({ step: agent(CONFIG), hold: wait("Go") }));
    await send("First");
    await send("Second");
    await reply(rig, said("Yes."));
    expect(lastHeard()).toEqual(["First", "Yes.", "Second"]);
  });

  test("a run that is cancelled gives way, and its tool calls are remembered", async () => {
    const { rig, send, lastHeard } = await chat();
    const first = await send("First");
    await send("Second");
    await reply(rig, calling(["a", "quick"]));
    await reply(rig, calling(["b", "slow"]));
    await rig.cancel(first);
    await reply(rig, said("Yes."));
    const interrupted = "b: Error: The call was interrupted. It may have taken effect.";
    expect(lastHeard()).toEqual(["First", "calls a", "a: did a", "calls b", interrupted, "Second"]);
    expect(rig.leftovers()).toEqual([]);
  });

  test("a run that fails gives way, and waits for its turn again when it is retried", async () => {
    const { rig, send, lastHeard } = await chat();
    const first = await send("First");
    await send("Second");
    await reply(rig, calling(["a", "quick"]));
    await reply(rig, failing());
    expect(lastHeard()).toEqual(["First", "calls a", "a: did a", "Second"]);
    await rig.engine.retry(first, ADMIN);
    await reply(rig, said("To the second."));
    await reply(rig, said("To the first."));
    await send("Third");
    expect(lastHeard()).toEqual(["Second", "To the second.", "First", "calls a", "a: did a", "To the first.", "Third"]);
  });

  test("iterations that share a conversation take turns", async () => {
    const { rig, send, lastHeard } = await chat(fanOut(3, agent({ memory: "one", prompt: "Q{{ each.item }}" })));
    const run = await send("");
    for (const n of numbers(3)) await reply(rig, said(`A${n}`));
    expect([lastHeard(), await rig.output(run), rig.leftovers()]).toEqual([["Q0", "A0", "Q1", "A1", "Q2"], 3, []]);
  });

  test("a tool that would wait for its own caller's conversation fails instead", async () => {
    const { rig, send, lastHeard } = await chat(asking({ memory: "one", tools: [{ pipeline: "chat" }] }));
    await send("First");
    await reply(rig, calling(["a", "chat"]));
    expect(lastHeard().at(-1)).toContain("is waiting for this run");
  });

  /** Each of these Agents is speaking, and has yet to reply. Its tool is the next, and that of the last is the first. */
  async function ring(size, wait = true) {
    const rig = newRig();
    for (const n of numbers(size)) await rig.publish(asking({}), `agent${n}`);
    for (const n of numbers(size)) {
      const next = `agent${(n + 1) % size}`;
      await rig.publish(tool({ ask: { type: "call-pipeline", pipeline: next, wait } }), `to${n}`);
      const file = asking({ prompt: "Hi", memory: "one", tools: [{ pipeline: `to${n}` }] });
      await rig.publish(file, `agent${n}`);
    }
    const runs = [];
    for (const n of numbers(size)) runs.push(await rig.start(`agent${n}`));
    await rig.engine.tick();
    const first = turns(rig);
    return { rig, runs, callTool: (n) => end(rig, first[n], calling(["a", `to${n}`])) };
  }

  test.each([
    [2, "in turn"],
    [3, "in turn"],
    [2, "at once"],
  ])("of %i Agents whose tools need each other's conversations %s, one call fails and all end", async (size, when) => {
    const { rig, runs, callTool } = await ring(size);
    if (when === "at once") await Promise.all(numbers(size).map(callTool));
    else for (const n of numbers(size)) await callTool(n);
    await rig.engine.tick();
    expect(turns(rig).slice(size).map(heard)).toEqual([
      ["Hi", "calls a", expect.stringContaining("is waiting for this run")],
    ]);
    for (const _ of numbers(2 * size - 1)) await reply(rig, said("Done."));
    for (const run of runs) expect(await rig.output(run)).toBe("Done.");
    expect([rig.leftovers(), rig.errors]).toEqual([[], []]);
  });

  test("a tool that has left the line makes no ring, and nor does a run that nobody waits for", async () => {
    const waitsOf = (rig) => rig.rows("waits").filter(({ kind }) => kind === "memory");
    const left = await ring(2);
    await left.callTool(0);
    const [inLine] = waitsOf(left.rig);
    await left.rig.cancel(ownerOf(inLine.id));
    await left.callTool(1);
    const loose = await ring(2, false);
    for (const n of numbers(2)) await loose.callTool(n);
    expect([waitsOf(left.rig).length, waitsOf(loose.rig).length]).toEqual([1, 2]);
  });

  test("it stays within its size, losing the oldest runs whole and keeping the latest of a long one", async () => {
    const { rig, send, lastHeard } = await chat();
    const size = () => JSON.stringify(turns(rig).at(-1).input.earlier).length;
    for (const n of numbers(12)) {
      await send(`Q${n}`);
      await reply(rig, said("x".repeat(100_000)));
    }
    await send("Long");
    expect([lastHeard()[0], size() <= LIMITS.memoryCharacters]).toEqual(["Q5", true]);
    for (const n of numbers(15)) await reply(rig, calling([`c${n}`, "quick", "y".repeat(10_000)]));
    await reply(rig, said("At last."));
    await send("Next");
    expect(lastHeard().slice(0, 2)).toEqual(["Long", "calls c9"]);
    expect([lastHeard().at(-2), size() <= LIMITS.memoryCharacters]).toEqual(["At last.", true]);
  });

  test("what a run added is deleted with it, and no other run keeps a copy", async () => {
    const { rig, send, lastHeard } = await chat();
    const runs = [];
    for (const text of ["My card is 4111".padEnd(2000), "Second"]) {
      runs.push(await send(text));
      await reply(rig, said("Noted."));
    }
    await rig.engine.purgeRuns([runs[0]], Number.POSITIVE_INFINITY);
    await rig.engine.tick();
    const tables = ["shared", "blobs", "journal", "runs", "pages"];
    expect(JSON.stringify(tables.map((table) => rig.rows(table)))).not.toContain("4111");
    runs.push(await send("Third"));
    expect(lastHeard()).toEqual(["Second", "Noted.", "Third"]);
    await reply(rig, said("Noted."));
    await rig.engine.purgeRuns(runs, Number.POSITIVE_INFINITY);
    await rig.engine.tick();
    expect(rig.rows("shared")).toEqual([]);
  });

  test("a test run reads the real conversation, but neither changes it nor waits for it", async () => {
    const { rig, send, lastHeard } = await chat();
    await send("First");
    await reply(rig, said("Yes."));
    await send("Second");
    const [, real] = turns(rig);
    await rig.start("chat", { text: "Trying", id: "one" }, { draft: asking(CONFIG) });
    await reply(rig, said("Tried."));
    expect(lastHeard()).toEqual(["First", "Yes.", "Trying"]);
    await end(rig, real, said("Again."));
    await send("Third");
    expect(lastHeard()).toEqual(["First", "Yes.", "Second", "Again.", "Third"]);
  });
});
