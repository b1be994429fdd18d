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
  wait,
  waitingFor,
} from "../../test/rig.ts";
import { putOff } from "../commands/pauses.ts";
import { LEASE_MILLISECONDS } from "../state/call.ts";

const HOUR = 3_600_000;

/** After 20 it lets a minute pass, so that a timer which spins still comes to an end. */
async function idleCommitsInATick(rig) {
  let idle = 0;
  const count = (changes) => {
    if (Object.keys(changes).length === 0 && ++idle > 20) rig.skip(60_000);
  };
  await rig.watching(count, () => rig.engine.tick());
  return idle;
}

/** An alarm whose timers fire only when the test lets real time pass. */
function handAlarm() {
  const timers = new Set();
  let elapsed = 0;
  const after = (milliseconds, callback) => {
    const timer = { at: elapsed + milliseconds, callback };
    timers.add(timer);
    return () => timers.delete(timer);
  };
  async function pass(store, seconds) {
    for (const _ of numbers(seconds)) {
      elapsed += 1000;
      store.now += 1000;
      for (const timer of [...timers]) if (timer.at <= elapsed && timers.delete(timer)) timer.callback();
      await new Promise(setImmediate);
    }
  }
  return { soon: (callback) => callback(), after, stopwatch: () => elapsed, pass };
}

onEachStore((newRig) => {
  function setBack(rig, milliseconds) {
    rig.skip(-milliseconds);
    rig.engine = rig.newEngine();
  }

  test("an emit reaches every run that parked while the clock was ahead", async () => {
    const rig = newRig({ slice: { rows: 4 } });
    const pipeline = await rig.publish(waitingFor("Go"));
    const runs = await Promise.all(numbers(20).map(() => rig.start(pipeline, { key: "k" })));
    setBack(rig, HOUR);
    expect((await rig.emit("Go", { key: "k" })).reached).toEqual(runs.sort());
  });

  test("saved signals and queued runs keep their order", async () => {
    const rig = newRig();
    const pipeline = await rig.publish({
      ...sequence({ gate: wait("Open"), hold: wait("Go"), done: finish("{{ hold.payload }}") }),
      settings: { concurrency: { limit: 1 } },
    });
    const runs = [];
    for (const payload of numbers(3)) {
      runs.push(await rig.start(pipeline));
      await rig.emit("Go", { payload });
      setBack(rig, HOUR);
    }
    await rig.emit("Open", { cleanup: false });
    for (const [index, run] of runs.entries()) expect(await rig.output(run)).toBe(index);
  });

  test.each([false, true])(
    "a schedule goes on after the clock was a day ahead; with a restart: %s",
    async (restarts) => {
      const alarm = handAlarm();
      const rig = newRig({ alarm });
      const pipeline = await rig.publish(
        graph(
          { tick: { type: "schedule", cron: "* * * * *", timezone: "UTC" }, done: finish("{{ tick.scheduledAt }}") },
          "tick -> done",
        ),
      );
      await rig.engine.start();
      rig.skip(DAY);
      await alarm.pass(rig.store, 4);
      rig.skip(-DAY);
      if (restarts) {
        await rig.engine.stop();
        rig.engine = rig.newEngine();
        await rig.engine.start();
      }
      await alarm.pass(rig.store, 180);
      const times = await Promise.all(rig.runsOf(pipeline).map(({ id }) => rig.output(id)));
      expect(times).toEqual([1, 2, 3].map((minute) => `2030-01-01T00:0${minute}:00.000Z`));
    },
  );

  test("a call that a kill cut off while the clock was ahead is made again within its lease", async () => {
    const alarm = handAlarm();
    const rig = newRig();
    await rig.launch(sequence({ call: request() }));
    Object.assign(rig.options, { alarm });
    setBack(rig, DAY);
    await rig.engine.start();
    await alarm.pass(rig.store, LEASE_MILLISECONDS / 1000 + 3);
    expect(rig.calls.map(({ repeat }) => repeat)).toEqual([false, true]);
  });

  test("a clock that jumps ahead does not make a call that is under way a second time", async () => {
    const rig = newRig();
    await rig.launch(sequence({ call: request() }));
    await rig.pass(HOUR);
    expect([rig.calls.length, rig.calls[0].signal.aborted]).toEqual([1, false]);
  });

  async function restartAnHourBack(rig, seconds) {
    const alarm = handAlarm();
    Object.assign(rig.options, { alarm });
    setBack(rig, HOUR);
    await rig.engine.start();
    await alarm.pass(rig.store, seconds);
  }

  test("jobs that were queued while the clock was ahead are not overtaken by later ones", async () => {
    const rig = newRig();
    const pipeline = await rig.publish(sequence({ step: { type: "job", queue: "q", input: "{{ start.payload }}" } }));
    const take = (max) => rig.engine.takeJobs("q", { max, waitMs: 0, leaseMs: 60_000, worker: "w" });
    for (const payload of [1, 2]) await rig.start(pipeline, payload);
    const [{ id, lease }] = await take(1);
    await restartAnHourBack(rig, 2);
    await rig.engine.reportOnJob({ action: "release", id, lease });
    rig.skip(1);
    await rig.start(pipeline, 3);
    expect((await take(2)).map(({ input }) => input).sort()).toEqual([1, 2]);
  });

  test("what was put off after a failed commit goes on after its pause, though the clock is set back", async () => {
    const rig = newRig();
    const run = await rig.launch(sequence({ pause: delay(1) }));
    const refuse = ({ journal }) => {
      if (journal) throw new Error("Refused");
    };
    await rig.watching(refuse, () => rig.pass(2 * DAY));
    await rig.watching(refuse, () => rig.pass(1000));
    await restartAnHourBack(rig, 5);
    expect([await rig.status(run), rig.rows("work")]).toEqual(["completed", []]);
  });

  test("restarts that cut a reset of the times short leave only one to finish, which misses nothing", async () => {
    const rig = newRig({ slice: { rows: 2 } });
    await rig.launch(fanOut(5, request()));
    await rig.engine.tick();
    for (const index of numbers(5))
      await rig.endCall(index, { error: { code: "http-status", message: "503" }, retryIn: 3000 });
    for (const _ of numbers(3)) {
      rig.skip(-HOUR);
      await rig.engine.background.resetTimes();
    }
    expect(rig.rows("work")).toHaveLength(1);
    await rig.engine.tick();
    await rig.pass(3000);
    expect([rig.calls.length, rig.rows("work")]).toEqual([10, []]);
  });

  test("the timer does not spin on the calls of an ending run that has been put off", async () => {
    const rig = newRig({ slice: { rows: 2 } });
    rig.engine = rig.newEngine(1);
    const run = await rig.launch(fanOut(12, request()));
    await rig.engine.tick();
    let commits = 0;
    const failAfterOne = () => {
      if (++commits > 1) throw new Error("Refused");
    };
    await expect(rig.watching(failAfterOne, () => rig.cancel(run))).rejects.toThrow("Refused");
    rig.engine = rig.newEngine();
    await rig.engine.background.submit(putOff({ table: "runs", id: run }, 60_000));
    expect([await idleCommitsInATick(rig), await rig.status(run), rig.rows("calls")]).toEqual([0, "cancelled", []]);
  });

  test("nor on the calls of a damaged run whose clearing away has been put off", async () => {
    const rig = newRig({ slice: { rows: 2 } });
    rig.engine = rig.newEngine(1);
    const run = await rig.launch(fanOut(12, request()));
    await rig.engine.tick();
    rig.store.rows("runs").set(run, { ...rig.rows("runs")[0], state: "{" });
    rig.engine = rig.newEngine();
    await rig.cancel(run).catch(() => {});
    await rig.engine.background.submit(putOff({ table: "work", id: `clear ${run}` }, 60_000));
    expect(rig.rows("calls")).not.toEqual([]);
    expect([await idleCommitsInATick(rig), rig.rows("calls")]).toEqual([0, []]);
  });

  test("a call is tried again after its pause, though the clock is set back", async () => {
    const rig = newRig();
    await rig.launch(sequence({ call: request() }));
    await rig.endCall(0, { error: { code: "http-status", message: "503" }, retryIn: 3000 });
    await restartAnHourBack(rig, 6);
    expect(rig.calls.map(({ attempt }) => attempt)).toEqual([1, 2]);
  });

  test("a run that a lost move holds still is let go, though the clock is set back", async () => {
    const rig = newRig({ slice: { rows: 2 } });
    const file = fanOut(6, wait("Go"));
    const run = await rig.launch(file);
    const order = await rig.engine.orderMove(await rig.publish({ ...file, name: "Next" }, "pipeline-1"), {}, ADMIN);
    let commits = 0;
    const crash = () => {
      if (++commits > 1) throw new Error("Crash");
    };
    await expect(rig.watching(crash, () => rig.engine.move(run, order))).rejects.toThrow("Crash");
    await rig.emit("Go");
    await restartAnHourBack(rig, 14);
    expect(await rig.status(run)).toBe("completed");
  });
});
