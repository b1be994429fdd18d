import { expect, test } from "vitest";
import { faultOf, objections, outputsOf } from "../../testing/trial.ts";
import { manual } from "./manual.ts";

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

const AMOUNT = { params: [{ name: "amount", type: "number" }] };
const starting = (config, payload) => () => manual.trigger.checkPayload(config, payload, new Map());

test("a start must have its parameters, and may have more", () => {
  for (const payload of [{}, { amount: "many" }, null])
    expect(faultOf(starting(AMOUNT, payload))).toMatchObject({ code: "payload-mismatch", status: 422 });
  expect(starting(AMOUNT, { amount: 1, more: 1 })).not.toThrow();
});

test("a version from before payloads were checked takes any", () => {
  expect(starting(manual.upgrade(AMOUNT), {})).not.toThrow();
});
