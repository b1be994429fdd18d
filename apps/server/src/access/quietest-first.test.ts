import { expect, test } from "vitest";
import { QuietestFirst, strangerAt } from "./quietest-first.ts";

const from = (remoteAddress, forwarded, remotePort) =>
  strangerAt({ incoming: { headers: { "x-forwarded-for": forwarded }, socket: { remoteAddress, remotePort } } });

test.each([
  ["from another address", (n) => from("::ffff:192.0.2.1", undefined, n), from("::ffff:192.0.2.2")],
  ["that makes up addresses", (n) => from("192.0.2.1", `10.0.${n >> 8}.${n & 255}`, n), from("192.0.2.2")],
  ["from many addresses of one IPv6 network", (n) => from(`2001:db8:0:1:${n}::1`), from("2001:db8:0:2::1")],
  ["behind the same proxy", (n) => from("::1", `10.0.0.${n & 255}, 192.0.2.1:${n}`, n), from("::1", "192.0.2.2")],
  ["on other connections from the same address", (n) => from("::1", undefined, n % 20), from("::1", undefined, 99)],
])("a crowd %s fills the line, and yet someone else is next", async (_, crowd, someone) => {
  const line = new QuietestFirst();
  const served = [];
  const ask = (asker, name) => line.run(asker, async () => served.push(name));
  const asked = Array.from({ length: 300 }, (_, n) => ask(crowd(n), "crowd"));
  const outcomes = await Promise.allSettled([...asked, ask(someone, "someone")]);
  expect([served.indexOf("someone"), served.length]).toEqual([1, 101]);
  expect(new Set(outcomes.map(({ reason }) => reason?.status))).toEqual(new Set([undefined, 503]));
});

test("work is done one piece at a time, also after a failure", async () => {
  const line = new QuietestFirst();
  const events = [];
  const work = async () => {
    events.push("begin");
    await null;
    events.push("end");
    throw new Error("No");
  };
  await Promise.allSettled([line.run(["a"], work), line.run(["b"], work)]);
  await line.run(["a"], work).catch(() => {});
  expect(events.join(" ")).toBe("begin end begin end begin end");
});
