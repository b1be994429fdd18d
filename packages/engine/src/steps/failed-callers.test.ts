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

    test(`once its caller has gone on, ${callee} is retried only alone and with restart`, async () => {
      const { rig, buys } = await launched(calling({ rest: wait("Never") }, "sub:error -> rest"));
      await rig.emit("Stop");
      await buys();
      const retry = (pipeline, options) => rig.engine.retry(rig.runsOf(pipeline)[0].id, ADMIN, options);
      for (const options of [{}, { restart: true, onlyIfWanted: true }])
        for (const pipeline of ["many", callee])
          await expect(retry(pipeline, options)).rejects.toMatchObject({ code: "given-up" });
      await retry(callee, { restart: true });
      await buys();
      expect([rig.runsOf("many").length, (await rig.journal(rig.runsOf("many")[0].id, "retried")).length]).toEqual([
        1, 1,
      ]);
    });

    test(`they stop when the failed caller of ${callee} is cancelled`, async () => {
      const { rig, id, buys } = await launched(calling());
      await rig.emit("Stop");
      await buys();
      await rig.cancel(id);
      expect([await buys(), await rig.status(id)]).toEqual([all("cancelled"), "failed"]);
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
      // Where reads take a round, the first cancel overtakes the retry.
      await rig.cancel(id);
      expect([await buys(), await rig.status(id)]).toEqual([all("cancelled"), "cancelled"]);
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
