import { StoreUnavailable } from "@signalbox/engine";
import { pino } from "pino";
import { expect, test } from "vitest";
import { refuseIfBusy, refuseStrangerIfBusy } from "./admission.ts";
import { problemReply, toFault } from "./problem.ts";

const log = pino({ enabled: false });
const running = new AbortController().signal;

test("a change is refused behind a long backlog and during a stop, and otherwise not", () => {
  expect(() => refuseIfBusy({ engine: { backlog: 4095 }, stopping: running })).not.toThrow();
  expect(() => refuseIfBusy({ engine: { backlog: 4096 }, stopping: running })).toThrow(
    expect.objectContaining({ status: 503, code: "overloaded" }),
  );
  expect(() => refuseIfBusy({ engine: { backlog: 0 }, stopping: AbortSignal.abort() })).toThrow("stopping");
});

test("callers with no token are refused before those who have one", () => {
  const busy = { engine: { backlog: 3072 }, stopping: running };
  expect(() => refuseStrangerIfBusy(busy)).toThrow(expect.objectContaining({ code: "overloaded" }));
  expect(() => refuseIfBusy(busy)).not.toThrow();
});

test("a store that is unavailable gives 503 with Retry-After and its reason", async () => {
  const reply = problemReply(toFault(new StoreUnavailable("The disk is full."), log));
  expect([reply.status, reply.headers.get("retry-after"), (await reply.json()).detail]).toEqual([
    503,
    "1",
    "The disk is full.",
  ]);
});

test("the text of the server's own error is not shown to the caller", async () => {
  const reply = problemReply(toFault(new Error("password authentication failed"), log));
  expect(reply.status).toBe(500);
  expect(await reply.text()).not.toContain("password");
});
