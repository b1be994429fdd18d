import { expect, test } from "vitest";
import {
  ADMIN,
  child,
  DAY,
  days,
  fanOut,
  finish,
  graph,
  numbers,
  onEachStore,
  request,
  set,
  wait,
} from "../../test/rig.ts";

const START = { type: "manual" };
const FAIL = { type: "fail", message: "No stock" };
const LONG = { timeout: days(90) };
const all = (status) => numbers(5).map(() => status);

onEachStore((newRig) => {
  /** "many" fails at the signal Stop, while its five children wait for an approval. "middle" only calls it. */
  async function launched(top, settings) {
    const rig = newRig({ slice: { rows: 2 } });
    await rig.publish(graph({ start: START, hold: wait("Approved", LONG) }, "start -> hold"), "buy");
    const many = fanOut(5, child("buy"), { stop: wait("Stop", LONG), oops: FAIL }, "start -> stop -> oops");
    await rig.publish({ ...many, settings }, "many");
    await rig.publish(graph({ start: START, sub: child("many") }, "start -> sub"), "middle");
    const id = await rig.launch(top);
    const buys = async () => {
      await rig.engine.tick();
      expect(rig.errors).toEqual([]);
      return rig.runsOf("buy").map(({ status }) => status);
    };
    await rig.engine.tick();
    return { rig, id, buys };
  }

  for (const callee of ["many", "middle"]) {
    const calling = (more = {}, ...paths) =>
      graph({ start: START, sub: child(callee), ...more }, "start -> sub", ...paths);

    test(`beneath ${callee}, the runs go on while every caller can be retried`, async () => {
      const { rig, id, buys } = await launched(calling());
      await rig.emit("Stop");
      expect([await buys(), await rig.status(id)]).toEqual([all("waiting"), "failed"]);
    });

    test(`they stop when the caller of ${callee} leaves on its Error pin`, async () => {
      const { rig, id, buys } = await launched(calling({ rest: wait("Never") }, "sub:error -> rest"));
      await rig.emit("Stop");
      expect([await buys(), await rig.status(id)]).toEqual([all("cancelled"), "waiting"]);
    });

    test(`once its caller has gone on, ${callee} is retried only by force, each time`, async () => {
      const { rig, buys } = await launched(calling({ rest: wait("Never") }, "sub:error -> rest"));
      await rig.emit("Stop");
      const retry = (pipeline, options) => rig.engine.retry(rig.runsOf(pipeline)[0].id, ADMIN, options);
      for (const retries of [1, 2]) {
        await buys();
        for (const pipeline of ["many", callee])
          await expect(retry(pipeline, { restart: true })).rejects.toMatchObject({ code: "given-up" });
        await retry(callee, { force: true });
        await buys();
        expect(await rig.journal(rig.runsOf("many")[0].id, "retried")).toHaveLength(retries);
      }
    });

    test(`a forced cancel reaches them if an Undo branch has called ${callee}`, async () => {
      const nodes = { start: START, pay: request(), rest: wait("Never"), sub: child(callee), hold: wait("Never") };
      const { rig, id, buys } = await launched(
        graph(nodes, "start -> pay -> rest", "pay:undo -> sub", "pay:undo -> hold"),
      );
      await rig.endCall(0, { outputs: {} });
      await rig.cancel(id);
      await buys();
      await rig.emit("Stop");
      expect(await buys()).toEqual(all("waiting"));
      await rig.engine.cancel(id, ADMIN, { force: true });
      expect(await buys()).toEqual(all("cancelled"));
    });

    test(`a retry of the failed caller of ${callee} does not drop the cancel just before it`, async () => {
      const { rig, id, buys } = await launched(calling());
      await rig.emit("Stop");
      await buys();
      const first = rig.runsOf("buy").map((run) => run.id);
      await rig.cancel(id);
      await rig.engine.retry(id, ADMIN);
      await buys();
      expect(await Promise.all(first.map((runId) => rig.status(runId)))).toEqual(all("cancelled"));
    });

    test(`they stop when the failed caller of ${callee} is cancelled`, async () => {
      const { rig, id, buys } = await launched(calling());
      await rig.emit("Stop");
      await buys();
      await rig.cancel(id);
      expect([await buys(), await rig.status(id)]).toEqual([all("cancelled"), "failed"]);
    });

    test(`they stop beneath ${callee} if the first release has stored them all`, async () => {
      const { rig, id, buys } = await launched(calling({ rest: wait("Never") }, "sub:error -> rest"));
      for (const row of rig.rows("runs")) {
        const { chain, ...state } = JSON.parse(row.state);
        const older = { body: "{}", state: JSON.stringify({ ...state, v: undefined, lineage: chain }) };
        rig.store.rows("runs").set(row.id, { ...row, ...older });
      }
      await rig.emit("Stop");
      expect([await buys(), await rig.status(id)]).toEqual([all("cancelled"), "waiting"]);
      await expect(rig.engine.retry(rig.runsOf("many")[0].id, ADMIN)).rejects.toMatchObject({ code: "given-up" });
    });

    test(`they stop when the call of ${callee} is skipped`, async () => {
      const { rig, id, buys } = await launched(calling());
      await rig.emit("Stop");
      await buys();
      await rig.engine.skip(id, {}, ADMIN);
      expect([await buys(), await rig.status(id)]).toEqual([all("cancelled"), "completed"]);
    });

    test(`they stop before the caller of ${callee} undoes another call, and it cannot be retried`, async () => {
      const more = { reserve: request(), release: request() };
      const { rig, buys } = await launched(calling(more, "start -> reserve", "reserve:undo -> release"));
      await rig.endCall(0, { outputs: {} });
      await rig.emit("Stop");
      expect([await buys(), rig.calls.map(({ node }) => node)]).toEqual([all("cancelled"), ["reserve", "release"]]);
      await expect(rig.engine.retry(rig.runsOf("many")[0].id, ADMIN)).rejects.toMatchObject({ code: "undone" });
    });

    test(`they stop when ${callee} fails in the batch in which its caller is cancelled`, async () => {
      const { rig, id, buys } = await launched(calling());
      await Promise.all([rig.emit("Stop"), rig.cancel(id)]);
      expect(await buys()).toEqual(all("cancelled"));
    });

    test(`they stop when the caller of ${callee} is retried and cancelled at once`, async () => {
      const { rig, id, buys } = await launched(calling());
      await rig.emit("Stop");
      await buys();
      await Promise.all([rig.engine.retry(id, ADMIN), rig.cancel(id)]);
      expect(await buys()).toEqual(all("cancelled"));
    });

    test(`they stop when ${callee} has failed while its caller had, and that goes on to a Finish`, async () => {
      const more = { halt: wait("Halt"), oops: set({ broken: "{{ JSON.parse('?') }}" }), done: finish() };
      const { rig, id, buys } = await launched(calling(more, "start -> halt -> oops -> done"));
      await rig.emit("Halt");
      await rig.emit("Stop");
      await buys();
      await rig.engine.skip(id, {}, ADMIN);
      expect([await buys(), await rig.status(id)]).toEqual([all("cancelled"), "completed"]);
    });
  }

  const WORK = graph({ start: START, work: { type: "job", queue: "q" } }, "start -> work");

  test("a child that was let go, and waits for a worker, is cancelled with its caller", async () => {
    const rig = newRig();
    await rig.publish(WORK, "work");
    const nodes = { start: START, hold: wait("Done"), sub: child("work"), rest: wait("Never") };
    const id = await rig.launch(graph(nodes, "start -> hold -> rest", "hold:waiting -> sub"));
    await rig.emit("Done");
    expect(rig.runsOf("work")[0].status).toBe("running");
    await rig.cancel(id);
    expect([rig.runsOf("work")[0].status, rig.leftovers()]).toEqual(["cancelled", []]);
  });

  test("the child of one that is given up stops at once, though it is not parked", async () => {
    const rig = newRig();
    await rig.publish(WORK, "work");
    await rig.publish(
      graph({ start: START, sub: child("work"), oops: FAIL }, "start -> sub", "start -> oops"),
      "middle",
    );
    await rig.launch(graph({ start: START, sub: child("middle"), done: finish() }, "start -> sub:error -> done"));
    expect([rig.runsOf("work")[0].status, rig.rows("calls")]).toEqual(["cancelled", []]);
  });

  test("a retry is refused at once if a child on another branch has been cancelled after it had acted", async () => {
    const rig = newRig();
    await rig.publish(graph({ start: START, pay: request(), hold: wait("Never") }, "start -> pay -> hold"), "pay");
    const nodes = { start: START, sub: child("pay"), stop: wait("Stop"), oops: FAIL };
    const id = await rig.launch(graph(nodes, "start -> sub", "start -> stop -> oops"));
    await rig.endCall(0, { outputs: {} });
    await rig.emit("Stop");
    await rig.cancel(id);
    await expect(rig.engine.retry(id, ADMIN)).rejects.toMatchObject({ code: "child-ended" });
  });

  /** The top run fails on a branch of its own. Then the payment two levels beneath it is refused. */
  async function withFailedLeaf(...afterCall) {
    const rig = newRig();
    await rig.publish(graph({ start: START, pay: request() }, "start -> pay"), "leaf");
    await rig.publish(graph({ start: START, sub: child("leaf") }, "start -> sub"), "middle");
    const nodes = { start: START, sub: child("middle"), check: request(), other: request() };
    const id = await rig.launch(graph(nodes, "start -> sub", "start -> check", ...afterCall));
    const endCall = async (node, result) => {
      await rig.engine.tick();
      await rig.endCall(
        rig.calls.findLastIndex((call) => call.node === node),
        result,
      );
    };
    for (const node of ["check", "pay"]) await endCall(node, { error: { code: "no", message: "No." }, noEffect: true });
    return { rig, id, endCall };
  }

  test.each([true, false])(
    "an Error pin is not taken for a failure that has been mended beneath (%s)",
    async (isMended) => {
      const { rig, id, endCall } = await withFailedLeaf("sub:error -> other");
      if (isMended) {
        await rig.engine.retry(rig.runsOf("leaf")[0].id, ADMIN);
        await endCall("pay", { outputs: {} });
      }
      await rig.engine.retry(id, ADMIN);
      await endCall("check", { outputs: {} });
      const wentAnotherWay = rig.calls.some(({ node }) => node === "other");
      expect([wentAnotherWay, rig.runsOf("middle")[0].status]).toEqual(
        isMended ? [false, "completed"] : [true, "failed"],
      );
    },
  );

  test("nor for one whose own child has completed since", async () => {
    const rig = newRig();
    await rig.publish(graph({ start: START, hold: wait("Paid") }, "start -> hold"), "leaf");
    const beside = (callee, more, ...paths) =>
      graph(
        { start: START, sub: child(callee), check: request(), ...more },
        "start -> sub",
        "start -> check",
        ...paths,
      );
    await rig.publish(beside("leaf"), "middle");
    const id = await rig.launch(beside("middle", { other: finish("other") }, "sub:error -> other"));
    await rig.engine.tick();
    const calls = rig.calls.toSorted((one, other) => (one.id < other.id ? -1 : 1));
    for (const call of calls) await rig.endCall(rig.calls.indexOf(call), { error: { code: "no", message: "No." } });
    await rig.emit("Paid");
    await rig.engine.retry(id, ADMIN);
    await rig.engine.tick();
    for (const index of [2, 3]) await rig.endCall(index, { outputs: {} });
    expect([await rig.output(id), rig.runsOf("middle")[0].status]).toEqual([null, "completed"]);
  });

  test("a retry is refused at once for a run that has ended further down", async () => {
    const { rig, id } = await withFailedLeaf("check -> other");
    const [leaf] = rig.runsOf("leaf");
    await rig.engine.retry(leaf.id, ADMIN);
    await rig.cancel(leaf.id);
    await expect(rig.engine.retry(id, ADMIN)).rejects.toMatchObject({ code: "child-ended" });
  });

  const callingMany = graph({ start: START, sub: child("many") }, "start -> sub");

  test("they stop once a failed run's timeout has passed, so a child that is started anew is alone", async () => {
    const { rig, id, buys } = await launched(callingMany, { timeout: days(2) });
    await rig.emit("Stop");
    await rig.pass(DAY);
    expect(await buys()).toEqual(all("waiting"));
    await rig.pass(DAY);
    expect(await buys()).toEqual(all("cancelled"));
    await rig.engine.retry(id, ADMIN, { restart: true });
    expect(await buys()).toEqual([...all("cancelled"), ...all("waiting")]);
  });

  test.each([2, 9, undefined])("a move from a timeout of %s days to one of 4 keeps them until then", async (before) => {
    const { rig, buys } = await launched(callingMany, before && { timeout: days(before) });
    await rig.emit("Stop");
    await buys();
    const many = fanOut(5, child("buy"), { stop: wait("Stop", LONG), oops: FAIL }, "start -> stop -> oops");
    await rig.publish({ ...many, settings: { timeout: days(4) } }, "many");
    await rig.engine.move(rig.runsOf("many")[0].id, await rig.engine.orderMove("many", {}, ADMIN));
    await rig.pass(3 * DAY);
    expect(await buys()).toEqual(all("waiting"));
    await rig.pass(DAY);
    expect(await buys()).toEqual(all("cancelled"));
  });
});
