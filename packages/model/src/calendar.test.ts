import { expect, test } from "vitest";
import { calendarSchema, endOf, OFFICE_HOURS } from "./calendar.ts";

const timezone = "Europe/Berlin";
const calendars = new Map([
  ["office", { timezone, hours: OFFICE_HOURS, holidays: ["2027-03-26", "2027-03-29"] }],
  ["lunch", { timezone, hours: { thu: ["13:00-17:00", "09:00-12:00"] } }],
  ["night", { timezone, hours: { sat: ["22:00-24:00"], sun: ["00:00-06:00"] } }],
]);

// 25 March 2027 is a Thursday, and the clocks go forward on the 28th.
test.each([
  ["hours skip nights, weekends and holidays", "office", "03-25T16:00+01:00", 2, "hours", "03-30T10:00+02:00"],
  ["hours may end as the day closes", "office", "03-25T16:00+01:00", 1, "hours", "03-25T17:00+01:00"],
  ["days keep the time of day", "office", "03-25T16:00+01:00", 2, "days", "03-31T16:00+02:00"],
  [
    "a start at closing time counts from the next opening",
    "office",
    "03-25T17:00+01:00",
    1,
    "days",
    "03-31T09:00+02:00",
  ],
  ["zero is the next opening", "office", "03-27T12:00+01:00", 0, "minutes", "03-30T09:00+02:00"],
  ["half a day is half of its hours", "office", "03-24T09:00+01:00", 1.5, "days", "03-25T13:00+01:00"],
  ["a week is its open days", "office", "03-22T10:00+01:00", 1, "weeks", "03-31T10:00+02:00"],
  ["a break does not count", "lunch", "03-25T11:30+01:00", 60, "minutes", "03-25T13:30+01:00"],
  ["an hour that the clocks skip does not count", "night", "03-27T22:00+01:00", 7, "hours", "03-28T06:00+02:00"],
  ["an hour that the clocks repeat counts twice", "night", "10-30T22:00+02:00", 9, "hours", "10-31T06:00+01:00"],
])("%s", (_, calendar, start, value, unit, end) => {
  const found = endOf({ value, unit, calendar }, Date.parse(`2027-${start}`), calendars);
  expect(new Date(found)).toEqual(new Date(`2027-${end}`));
});

test("a calendar that is missing and a time too far ahead are faults", () => {
  expect(() => endOf({ value: 1, unit: "days", calendar: "shop" }, 0, calendars)).toThrow('no calendar "shop"');
  expect(() => endOf({ value: 9999, unit: "days", calendar: "office" }, 0, calendars)).toThrow("10 years");
});

test.each([
  [{ hours: { mon: [] } }, "at least one day"],
  [{ hours: { mon: ["22:00-06:00"] } }, "must end after"],
  [{ hours: { mon: ["09:00-13:00", "12:00-17:00"] } }, "overlap"],
  [{ holidays: ["2027-02-30"] }, "must be a date"],
  [{ timezone: "Berlin" }, "time zone"],
])("%j is refused", (wrong, message) => {
  expect(calendarSchema.safeParse({ timezone, hours: OFFICE_HOURS, ...wrong }).error.message).toContain(message);
});
