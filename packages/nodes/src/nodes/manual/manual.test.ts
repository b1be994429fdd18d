import { expect, test } from "vitest";
import { objections, outputsOf } from "../../testing/trial.ts";

test("each complete parameter is a typed pin", () => {
  const pins = outputsOf("manual", { params: [{ name: "ids", type: "string", list: true }, { name: "" }] });
  expect(Object.keys(pins)).toEqual(["payload", "payload.ids"]);
  expect(pins["payload.ids"]).toEqual({ type: "array", items: { type: "string" } });
});

test("a parameter's type must be built in or a Model", () => {
  expect(objections("manual", { params: [{ name: "order", type: "Order" }] })).toEqual([]);
  expect(objections("manual", { params: [{ name: "order", type: "Ordr" }] })).toEqual([
    'params: The parameter "order" has the type "Ordr", but there is no such Model. Did you mean "Order"?',
  ]);
});
