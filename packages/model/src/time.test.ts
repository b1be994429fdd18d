import { expect, test } from "vitest";
import { readTime } from "./time.ts";

const NINE = Date.UTC(2020, 4, 1, 9);

test.each([
  "2020-05-01T09:00:00.000+0000",
  "2020-05-01 09:00:00",
  " 2020-05-01t09:00z\n",
  "2020-05-01 11:00:00+02",
  "2020-05-01 11:00:00 +0200",
  "2020-05-01 11:00:00.000000000 +0200 CEST",
  "2020-05-01 09:00:00 UTC",
  "2020-05-01T11:00:00 GMT+02:00",
  "2020-05-01T09:00:00,0Z",
  "20200501T090000Z",
  "2020-W18-5T09:00",
  "2020-05-01T11:00:00+02:00[Europe/Berlin]",
  "2020-05-01T11:00:00+02:00[+02:00]",
  "2020-05-01T09:00:00Z[Europe/Berlin]",
  "2020-05-01T11:00[!europe/berlin][u-ca=iso8601]",
  "2020-05-01 14:30 Asia/Kolkata",
  "Fri, 01 May 2020 09:00:00 GMT",
  "1 May 2020 11:00 +0200",
])("%j is nine o'clock UTC", (text) => expect(readTime(text)).toBe(NINE));

test("the offset tells the two passes of a repeated hour apart", () => {
  const [first, second] = ["+02:00", "+01:00"].map((offset) => readTime(`2030-10-27T02:30${offset}[Europe/Berlin]`));
  expect(second - first).toBe(3_600_000);
});

test("the zone that is given counts only for a time that has none", () => {
  const texts = ["2020-05-01 18:00", "2020-05-01 09:00Z", "2020-05-01 11:00[Europe/Berlin]"];
  expect(texts.map((text) => readTime(text, "Asia/Tokyo"))).toEqual([NINE, NINE, NINE]);
});

test.each([
  "",
  "09:00",
  "01/05/2020",
  "2020-02-30",
  "1588323600",
  "2020-05-01 09:00 CST",
  "2020-05-01T09:00[Mars/Base]",
])("%j is no time, or could be several", (text) => expect(readTime(text)).toBeUndefined());
