import { afterEach, expect, test, vi } from "vitest";
import { Progress } from "./progress.ts";

afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

/** What standard error gets from a count that rises each second for 12 s. */
function written(isTTY) {
  vi.useFakeTimers();
  let text = "";
  vi.spyOn(process, "stderr", "get").mockReturnValue({ isTTY, write: (more) => (text += more) });
  const progress = new Progress();
  for (let second = 1; second <= 12; second++) {
    vi.advanceTimersByTime(1000);
    progress.show(`Sent ${second}`);
  }
  progress.end("Done");
  return text;
}

test("a log gets a plain line every five seconds", () => {
  expect(written(false)).toBe("Sent 5\nSent 10\nDone\n");
});

test("a terminal gets every count, on one line that the total replaces", () => {
  const lines = written(true).split("\r\u001b[K").slice(1);
  expect(lines).toEqual([...Array.from({ length: 12 }, (_, n) => `Sent ${n + 1}\r`), "Done\n"]);
});
