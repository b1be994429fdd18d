import { expect, test } from "vitest";
import { quoted } from "./summary.ts";

test.each([
  ["No {{ start.payload.id }} in time", ["“", "No ", { code: "id" }, " in time", "”"]],
  ["{{ all.missing.length }}", [{ code: "missing.length" }]],
  [{ by: 1 }, [{ code: "{by}" }]],
])("%j is quoted on a card if it is text", (value, parts) => {
  expect(quoted(value)).toEqual(parts);
});
