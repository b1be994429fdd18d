import { Fault } from "@signalbox/model";
import { NODE_DEFINITIONS } from "@signalbox/nodes";
import { expect, test } from "vitest";
import {
  ADMIN,
  DAY,
  delay,
  fanOut,
  finish,
  graph,
  numbers,
  onEachStore,
  request,
  sequence,
  session,
  set,
  wait,
} from "../../test/rig.ts";
import { LEASE_MILLISECONDS } from "../state/call.ts";
import { putOff } from "./pauses.ts";

const withNode = (type, changes) => ({
  nodes: new Map([...NODE_DEFINITIONS, [type, { ...NODE_DEFINITIONS.get(type), ...changes }]]),
});

onEachStore((newRig) => {
  test("a fault of the engine's own leaves the run as it was, and a retry after the fix goes on", async () => {
    const bug = { run: () => undefined.field };
    const rig = newRig(withNode("set", bug));
    const victim = await rig.launch(
      sequence({ hold: wait("Go"), keep: set({ a: "{{ hold.payload }}" }), done: finish("{{ vars.a }}") }),
    );
    const healthy = await rig.launch(sequence({ hold: wait("Go"), done: finish("{{ hold.payload }}") }));
    await rig.emit("Go", { payload: 7 });
    expect([await rig.output(healthy), (await rig.run(victim)).error.code, rig.errors.length]).toEqual([
      7,
      "internal-error",
      1,
    ]);

    rig.options.nodes = NODE_DEFINITIONS;
    rig.engine = rig.newEngine();
    await rig.engine.retry(victim, ADMIN);
    expect(await rig.output(victim)).toBe(7);
  });

  test("a timer whose commit keeps failing holds up no other, and fires once it can", async () => {
    const rig = newRig();
    const pipeline = await rig.publish(sequence({ pause: delay(1) }));
    const [first, stuck, last] = [await rig.start(pipeline), await rig.start(pipeline), await rig.start(pipeline)];
    const refuse = ({ runs }) => {
      if (runs?.update.some(({ id }) => id === stuck)) throw new Error("Refused");
    };
    await rig.watching(refuse, () => rig.pass(DAY));
    expect(await Promise.all([first, stuck, last].map((run) => rig.status(run)))).toEqual([
      "completed",
      "waiting",
      "completed",
    ]);
    await rig.pass(1000);
    expect(await rig.status(stuck)).toBe("completed");
  });

  test("a run that is put off between two Undo branches goes on, though a signal reaches it meanwhile", async () => {
    const rig = newRig({ slice: { steps: 0 } });
    const nodes = { start: session("Chat"), call: request(), note: set({}), hold: wait("Go") };
    await rig.publish(graph(nodes, "start -> call -> hold", "call:undo -> note"));
    const [run] = (await rig.emit("Chat", { key: "a" })).started;
    await rig.engine.tick();
    await rig.endCall(0, { outputs: {} });
    const refuseUndo = () => {
      if (JSON.parse(rig.rows("runs")[0].state).undoing) throw new Error("Refused");
    };
    await rig.watching(refuseUndo, () => rig.cancel(run)).catch(() => {});
    rig.engine = rig.newEngine();
    await rig.engine.background.submit(putOff({ table: "runs", id: run }, 1000));
    await rig.emit("Chat", { key: "a" });
    await rig.pass(1000);
    expect(await rig.status(run)).toBe("cancelled");
  });

  test("a signal whose removal is put off has expired all the same", async () => {
    const rig = newRig();
    const pipeline = await rig.publish(sequence({ hold: wait("Go", { key: "a" }) }));
    await rig.emit("Go", { key: "a", keepFor: { value: 1, unit: "seconds" } });
    const [{ id }] = rig.rows("saved");
    rig.skip(1000);
    await rig.engine.background.submit(putOff({ table: "saved", id }, 1000));
    const run = await rig.start(pipeline);
    await rig.pass(1000);
    expect([await rig.status(run), rig.rows("saved")]).toEqual(["waiting", []]);
  });

  test("a call during which the server keeps stopping is made alone, and in the end given up", async () => {
    const rig = newRig();
    const pipeline = await rig.publish(sequence({ call: request() }));
    const runs = [await rig.start(pipeline), await rig.start(pipeline)];
    const inFlight = [];
    for (const _ of numbers(20)) {
      rig.calls = [];
      rig.engine = rig.newEngine();
      await rig.pass(LEASE_MILLISECONDS);
      inFlight.push(rig.calls.length);
    }
    expect(inFlight.slice(0, 4)).toEqual([2, 2, 1, 1]);
    for (const run of runs) expect((await rig.run(run)).error.code).toBe("call-crashed");
    await rig.engine.retry(runs[0], ADMIN);
    await rig.engine.tick();
    expect(rig.calls).toMatchObject([{ repeat: true, idempotencyKey: expect.stringContaining(`${runs[0]}-11-`) }]);
  });

  test("one pipeline can fill the room for calls, and another's are still made at once", async () => {
    const rig = newRig();
    rig.engine = rig.newEngine(32);
    await rig.launch(fanOut(100, request()));
    await rig.launch(fanOut(100, request()));
    const made = (pipeline) => rig.calls.filter((call) => call.pipeline === pipeline).length;
    expect([made("pipeline-1"), made("pipeline-2")]).toEqual([32, 2]);
    for (const index of numbers(8)) await rig.endCall(index, { outputs: {} });
    expect([made("pipeline-1"), made("pipeline-2")]).toEqual([32, 8]);
  });

  test("a node goes from call to call, and a retry makes none again that has replied", async () => {
    const page = (cursor, seen) => ({ do: "call", lane: "network", input: { cursor }, memo: { seen } });
    const paging = withNode("http-request", {
      resumesWith: undefined,
      run: () => page(0, []),
      resume(_, { outputs, error, memo }) {
        if (error) throw new Fault(error.code, error.message);
        const seen = [...memo.seen, outputs.body];
        return seen.length < 3 ? page(seen.length, seen) : { do: "next", outputs: { body: seen } };
      },
    });
    const rig = newRig(paging);
    const run = await rig.launch(sequence({ list: request(), done: finish("{{ list.body }}") }));
    await rig.endCall(0, { outputs: { body: "a" } });
    await rig.endCall(1, { error: { code: "http-status", message: "404" }, noEffect: true });
    await rig.engine.retry(run, ADMIN);
    for (const [index, body] of ["b", "c"].entries()) await rig.endCall(index + 2, { outputs: { body } });
    expect([await rig.output(run), rig.calls.map(({ input }) => input.cursor)]).toEqual([
      ["a", "b", "c"],
      [0, 1, 1, 2],
    ]);
    expect(await rig.journal(run, "result")).toHaveLength(2);
  });
});
