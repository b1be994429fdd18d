import { OFFICE_HOURS } from "@signalbox/model/calendar";
import { expect, test } from "vitest";
import { ADMIN, DAY, finish, onEachStore, sequence } from "../../test/rig.ts";

const office = { timezone: "UTC", hours: OFFICE_HOURS };
const workingDays = (value) => ({ value, unit: "days", calendar: "office" });
const HOUR = DAY / 24;

// The clock starts at midnight on Tuesday, 1 January 2030.
onEachStore((newRig) => {
  test("a Delay fails without its calendar, and after a Retry ends by it", async () => {
    const rig = newRig();
    const done = finish("{{ workingAdd(now(), 9, 'hours', 'office') }}");
    const run = await rig.start(
      await rig.publish(sequence({ nap: { type: "delay", duration: workingDays(4) }, done })),
    );
    expect((await rig.run(run)).error.code).toBe("unknown-calendar");
    await rig.engine.setCalendar("office", office);
    expect((await rig.engine.retry(run, ADMIN)).waits).toMatchObject([{ deadline: "2030-01-07T09:00:00.000Z" }]);
    await rig.pass(6 * DAY + 9 * HOUR);
    expect(Date.parse((await rig.run(run)).output)).toBe(Date.parse("2030-01-08T10:00Z"));
  });

  test("reminders skip the weekend", async () => {
    const rig = newRig();
    await rig.engine.setCalendar("office", office);
    const ask = {
      type: "ask",
      people: ["ada@example.com"],
      title: "?",
      timeout: workingDays(9),
      remind: workingDays(2),
    };
    await rig.start(await rig.publish(sequence({ ask })));
    const next = () => new Date(rig.rows("waits").find(({ kind }) => kind === "reminder").dueAt);
    expect(next()).toEqual(new Date("2030-01-03T09:00Z"));
    await rig.pass(2 * DAY + 9 * HOUR);
    expect(next()).toEqual(new Date("2030-01-07T09:00Z"));
  });

  test("a pipeline's timeout counts by its calendar, starts no run without it, and keeps it from deletion", async () => {
    const rig = newRig();
    const nap = { type: "delay", duration: { value: 30, unit: "days" } };
    const id = await rig.publish({ ...sequence({ nap }), settings: { timeout: workingDays(4) } });
    expect(await rig.run(await rig.start(id))).toMatchObject({
      status: "rejected",
      error: { code: "unknown-calendar" },
    });
    await rig.engine.setCalendar("office", office);
    const run = await rig.start(id);
    await expect(rig.engine.deleteCalendar("office")).rejects.toMatchObject({ code: "calendar-in-use" });
    await rig.pass(6 * DAY);
    expect(await rig.status(run)).toBe("waiting");
    await rig.pass(9 * HOUR);
    expect(await rig.status(run)).toBe("timed-out");
  });
});
