import { expect, onTestFinished, test, vi } from "vitest";
import { realAlarm } from "./alarm.ts";

test.each([
  [0, 32],
  [4, 3],
])("with turns of %i ms, a batch that owes 32 of them waits for %i", async (milliseconds, expected) => {
  let turns = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => turns * milliseconds);
  const count = () => {
    turns++;
    other = setImmediate(count);
  };
  let other = setImmediate(count);
  onTestFinished(() => clearImmediate(other));
  await new Promise((resolve) => realAlarm.soon(resolve, 32));
  clock.mockRestore();
  expect(turns).toBe(expected);
});
