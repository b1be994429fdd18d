import { expect, test } from "vitest";
import { objections } from "../../testing/trial.ts";
import { schedule } from "./schedule.ts";
import { nextScheduleTime } from "./times.ts";
import { zoneNames } from "./zones.ts";

function times(cron, from, count, timezone = "Europe/Berlin") {
  let at = Date.parse(from);
  return Array.from({ length: count }, () => {
    at = nextScheduleTime({ cron, timezone }, at);
    return new Date(at).toISOString().slice(5, 16);
  });
}

test("a time that the clocks skip fires once, just after the gap", () => {
  expect(times("30 2 * * *", "2030-03-30T00:00Z", 3)).toEqual(["03-30T01:30", "03-31T01:00", "04-01T00:30"]);
});

test("a time that the clocks repeat fires once, also in a list of times", () => {
  expect(times("30 2 * * *", "2030-10-26T12:00Z", 2)).toEqual(["10-27T00:30", "10-28T01:30"]);
  expect(times("30 2,14 * * *", "2030-10-26T22:00Z", 2)).toEqual(["10-27T00:30", "10-27T13:30"]);
});

test("asked during the repeated hour, it does not fire that time again", () => {
  expect(times("30 2 * * *", "2030-10-27T01:10Z", 1)).toEqual(["10-28T01:30"]);
});

test.each(["03-31", "10-27"])("an hourly schedule fires every real hour on %s", (day) => {
  expect(times("15 * * * *", `2030-${day}T00:00Z`, 3)).toEqual(
    ["00:15", "01:15", "02:15"].map((time) => `${day}T${time}`),
  );
});

test("the next time is strictly later, on a whole second", () => {
  const everySecond = { cron: "* * * * * *", timezone: "UTC" };
  expect([5000, 5999].map((at) => nextScheduleTime(everySecond, at))).toEqual([6000, 6000]);
});

test.each([
  ["* * * *", "five fields"],
  ["* * * * * * 2030", "five fields"],
  ["2030-01-01T00:00:00", "five fields"],
  ["61 * * * *", 'cannot have "61" as its minute'],
  ["0 0 30 2 *", "never comes"],
])("the cron %j does not publish", (cron, reason) => {
  expect(objections("schedule", { cron, timezone: "UTC" })).toEqual([expect.stringContaining(reason)]);
});

test("an unknown zone does not publish", () => {
  expect(objections("schedule", { cron: "0 9 * * *", timezone: "Berlin" })).toEqual([
    expect.stringMatching(/^timezone:/),
  ]);
});

test.each([
  ["30 7 * * MON-FRI", { strong: "at 07:30, Monday through Friday" }],
  ["30 7", { code: "30 7" }],
])("its card puts %j into words if it can", (cron, part) => {
  expect(schedule.summary({ cron, timezone: "UTC" })).toContainEqual(part);
});

test.each([
  ["5/15 * * * *", "5,20,35,50 * * * *"],
  ["0 0/20 9 ? JAN/6 *", "0,20,40 9 * 1,7 *"],
  ["0 22-2 * * *", "0 0,1,2,22,23 * * *"],
  ["0 9 * NOV-FEB Friday-Mon", "0 9 * 1,2,11,12 0,1,5,6"],
  ["0 9 * * sat-sun,tues", "0 9 * * 0,2,6"],
  ["50-10/10 9 * * *", "0,10,50 9 * * *"],
])("the cron %j means %j", (cron, plain) => {
  expect(objections("schedule", { cron, timezone: "UTC" })).toEqual([]);
  expect(times(cron, "2030-01-01T00:00Z", 60, "UTC")).toEqual(times(plain, "2030-01-01T00:00Z", 60, "UTC"));
});

test("zones are listed under today's names, all of which publish", () => {
  expect(zoneNames().filter((zone) => /Kolkata|Calcutta|Kyiv|Kiev/.test(zone))).toEqual([
    "Asia/Kolkata",
    "Europe/Kyiv",
  ]);
  expect(zoneNames().flatMap((timezone) => objections("schedule", { cron: "0 9 * * *", timezone }))).toEqual([]);
});
