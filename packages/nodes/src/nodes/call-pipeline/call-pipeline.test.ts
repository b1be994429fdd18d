import { expect, test } from "vitest";
import { ended, faultOf, trial } from "../../testing/trial.ts";

const call = (more) => trial("call-pipeline", { pipeline: "child", ...more });

test("it starts the child, owns it while it waits, and gives its output", () => {
  expect(call().run()).toEqual({ do: "start", pipeline: "child", payload: {}, awaited: true });
  expect(call().resume({ from: "start", started: "child-1" })).toMatchObject({
    subscriptions: [{ run: "child-1" }],
    deadline: null,
    owns: true,
  });
  expect(call().wake(ended("child", "completed")).outputs).toEqual({ runId: "child-1", output: 42 });
});

test("without waiting it gives the run's id at once", () => {
  expect(call({ wait: false }).resume({ from: "start", started: "child-1" }).outputs).toEqual({
    runId: "child-1",
    output: null,
  });
});

test("a child that does not complete is an error with its message", () => {
  expect(faultOf(() => call().wake(ended("child", "failed", "No stock")))).toMatchObject({
    code: "child-failed",
    message: "No stock",
  });
  expect(faultOf(() => call().wake(ended("child", "cancelled"))).message).toBe('The pipeline "child" was cancelled.');
});
