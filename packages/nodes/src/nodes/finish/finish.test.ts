import { expect, test } from "vitest";
import { trial } from "../../testing/trial.ts";

test("its output is null unless given", () => {
  expect([trial("finish", {}).run(), trial("finish", { output: false }).run()]).toEqual([
    { do: "finish", output: null },
    { do: "finish", output: false },
  ]);
});
