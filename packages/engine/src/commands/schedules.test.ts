import { expect, test } from "vitest";
import { ADMIN, DAY, days, finish, graph, numbers, onEachStore, sequence, wait, waitingFor } from "../../test/rig.ts";

const daily = (output = "{{ tick.scheduledAt }}") =>
  graph({ tick: { type: "schedule", cron: "0 9 * * *", timezone: "UTC" }, done: finish(output) }, "tick -> done");

onEachStore((newRig) => {
  test("after downtime one run makes up for all the times that were missed", async () => {
    const rig = newRig();
    const id = await rig.publish(daily());
    await rig.pass(5 * DAY);
    await rig.pass(DAY);
    const times = await Promise.all(rig.runsOf(id).map((run) => rig.output(run.id)));
    expect(times).toEqual(["2030-01-01T09:00:00.000Z", "2030-01-06T09:00:00.000Z"]);
  });

  test("publishing just as a schedule is due does not skip that time", async () => {
    const rig = newRig();
    const id = await rig.publish(daily());
    rig.skip(DAY / 2);
    await rig.publish(daily("new"), id);
    await rig.pass(0);
    expect(await rig.output(rig.runsOf(id)[0].id)).toBe("new");
  });

  test("an archived pipeline's schedule rests until it is brought back", async () => {
    const rig = newRig();
    const id = await rig.publish(daily());
    await rig.engine.setArchived(id, true);
    await rig.pass(DAY);
    expect(rig.runsOf(id)).toEqual([]);
    await rig.engine.setArchived(id, false);
    await rig.pass(DAY);
    expect(rig.runsOf(id)).toHaveLength(1);
  });

  test.each([
    ["fills each batch", 1],
    ["has more rows than one slice", 3],
  ])("a schedule and a run's timeout fire while other work %s", async (_, senders) => {
    const rig = newRig({ slice: { rows: 2, steps: 0.1 } });
    const scheduled = await rig.publish(daily());
    const limited = await rig.launch({
      ...sequence({ hold: wait("Go", { timeout: days(9) }) }),
      settings: { timeout: days(1) },
    });
    await rig.publish(waitingFor("Paid"));
    const list = numbers(30).map((key) => ({ signal: "Paid", key }));
    let [passed, halfway] = [];
    const see = () => {
      const sent = rig.rows("firings").length / senders;
      if (sent >= 1) passed ??= rig.pass(DAY);
      if (sent <= 15) halfway = [rig.runsOf(scheduled).length, rig.store.rows("runs").get(limited).status];
    };
    await rig.watching(see, () => Promise.all(numbers(senders).map(() => rig.engine.emit(list, ADMIN))));
    await passed;
    expect(halfway).toEqual([1, "timed-out"]);
  });
});
