import { NODE_DEFINITIONS } from "@signalbox/nodes";
import { expect, test } from "vitest";
import { concerns, fits, pathToRemove, payloadFields } from "./form-model.ts";

test("clearing the last field of a group removes the group, but never a row of a list", () => {
  expect(pathToRemove({ retry: { attempts: 3 } }, ["retry", "attempts"])).toEqual(["retry"]);
  expect(pathToRemove({ retry: { attempts: 3, backoff: {} } }, ["retry", "attempts"])).toEqual(["retry", "attempts"]);
  expect(pathToRemove({ cases: [{ name: "a" }] }, ["cases", 0, "name"])).toEqual(["cases", 0, "name"]);
});

test("removing the last row removes its list", () => {
  expect(pathToRemove({ signals: [{}] }, ["signals", 0])).toEqual(["signals"]);
});

test("every node's first config fits its controls", () => {
  for (const { fields, initial } of NODE_DEFINITIONS.values()) {
    for (const [name, value] of Object.entries(initial.config ?? {})) expect(fits(fields[name], value)).toBe(true);
  }
});

test("a value that a control cannot show does not fit it", () => {
  const misfits = { number: "{{ a }}", boolean: "yes", text: 42, duration: 5, map: "{{ a }}", params: [1], list: [[]] };
  for (const [kind, value] of Object.entries(misfits)) expect(fits({ control: { kind } }, value), kind).toBe(false);
});

test("a payload has a field for each parameter, and hides nothing else that it holds", () => {
  const params = [
    { name: "n", type: "integer" },
    { name: "tags", type: "string", list: true },
    { name: "o", type: "constructor" },
  ];
  const kinds = Object.entries(payloadFields(params, { old: 1 })).map(
    ([name, field]) => `${name} ${field.control.kind}`,
  );
  expect(kinds).toEqual(["n number", "tags value", "o value", "old value"]);
});

test("a problem concerns its field and those around it, but not one whose name only begins alike", () => {
  const paths = [["signals"], ["signals", 1], ["signal"], ["signals", 10]];
  expect(paths.map((path) => concerns({ field: "signals.1.key" }, path))).toEqual([true, true, false, false]);
});
