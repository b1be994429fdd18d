import { expect, test } from "vitest";
import { ended, faultOf, NOW, trial } from "../../testing/trial.ts";

const emit = (more, data) => trial("emit-signal", { signal: "Paid", ...more }, data);
const result = (...started) => ({ id: "e", outcome: "delivered", reached: [], started });
const waiting = () => emit({ waitForCompletion: true });

test("it hands on Emit's fields and no others", () => {
  const fields = { signal: "Paid", key: null, payload: { n: 1 }, cleanup: false };
  expect(emit({ ...fields, waitForCompletion: true, waitTimeout: { value: 1, unit: "hours" } }).run()).toEqual({
    do: "emit",
    fields,
    awaited: true,
  });
});

test.each(["pipeline", "node", "runId"])("a %s that comes out null is an error, never a wider emit", (field) => {
  expect(faultOf(() => emit({ [field]: "{{ absent }}" }))).toMatchObject({ code: "invalid-config" });
});

test("it goes on at once, unless there are runs to wait for", () => {
  expect(emit().resume({ from: "emit", emitted: result("a") })).toEqual({ do: "next", outputs: result("a") });
  expect(waiting().resume({ from: "emit", emitted: result() })).toEqual({ do: "next", outputs: result() });
});

test("it waits 300 seconds for every run that it started, then gives Emit's result", () => {
  const park = waiting().resume({ from: "emit", emitted: result("a", "b") });
  expect(park).toMatchObject({ rule: "all", subscriptions: [{ run: "a" }, { run: "b" }], deadline: NOW + 300_000 });
  const arrivals = [ended("a", "completed"), ended("b", "completed")];
  expect(waiting().resume({ from: "park", timedOut: false, arrivals, memo: park.memo }).outputs).toEqual(
    result("a", "b"),
  );
});

test("it names each subscriber that did not complete, and how", () => {
  expect(
    faultOf(() => waiting().wake(ended("a", "completed"), ended("b", "failed", "Disk full"), ended("c", "timed-out"))),
  ).toMatchObject({
    code: "subscriber-failed",
    message: 'Not every subscriber completed: "b" failed (Disk full); "c" timed out.',
    details: {
      failures: [
        { pipeline: "b", runId: "b-1", status: "failed" },
        { pipeline: "c", runId: "c-1", status: "timed-out" },
      ],
    },
  });
});

test("its timeout is an error", () => {
  expect(faultOf(waiting().timeOut)).toMatchObject({
    code: "wait-timeout",
    message: expect.stringContaining("300 seconds"),
  });
});
