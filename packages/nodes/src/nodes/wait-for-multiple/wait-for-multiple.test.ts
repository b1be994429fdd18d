import { expect, test } from "vitest";
import { came, DAY, faultOf, objections, outputsOf, trial } from "../../testing/trial.ts";

const gather = (config, data) => trial("wait-for-multiple", { timeout: DAY, ...config }, data);
const NAMED = {
  signals: [
    { signal: "Paid", as: "money" },
    { signal: "Placed", key: 7 },
  ],
};

test("it needs every signal, and labels what came", () => {
  expect(gather(NAMED).run()).toMatchObject({
    rule: "all",
    catching: true,
    subscriptions: [
      { signal: "Paid", key: null },
      { signal: "Placed", key: "7" },
    ],
  });
  const all = { money: { n: 1 }, Placed: { n: 2 } };
  expect(gather(NAMED).wake(came("Paid", { n: 1 }), came("Placed", { n: 2 })).outputs).toEqual({
    payload: all,
    arrived: all,
    missing: [],
    timedOut: false,
  });
});

test("a timeout keeps what came, and lists the rest in order", () => {
  const { outputs } = gather({ signal: "Paid", keys: ["z", "y", "x"] }).timeOut(undefined, came("Paid", { n: 1 }));
  expect(outputs).toEqual({ payload: {}, timedOut: true, arrived: { y: { n: 1 } }, missing: ["z", "x"] });
});

test("a repeated key counts once, and an empty list waits for nothing", () => {
  expect(
    gather({ signal: "Paid", keys: [1, "1", "b", 1] })
      .run()
      .subscriptions.map(({ key }) => key),
  ).toEqual(["1", "b"]);
  expect(gather({ signal: "Paid", keys: [] }).run().subscriptions).toEqual([]);
});

test("an empty key in the list is an error", () => {
  expect(faultOf(gather({ signal: "Paid", keys: ["a", null] }).run)).toMatchObject({ code: "invalid-key" });
});

test("the key __proto__ is a label like any other", () => {
  const { outputs } = gather({ signal: "Paid", keys: ["__proto__"] }).wake(came("Paid", { n: 1 }));
  expect(JSON.stringify(outputs.payload)).toBe('{"__proto__":{"n":1}}');
});

test("two entries cannot share a label, written or computed", () => {
  const signals = [
    { signal: "Paid", key: "a" },
    { signal: "Paid", key: "b" },
  ];
  expect(objections("wait-for-multiple", { timeout: DAY, signals })).toEqual([
    expect.stringMatching(/^signals.1.as: Two signals have the label "Paid"/),
  ]);
  const computed = gather({ signals: [signals[0], { ...signals[1], as: "{{ label }}" }] }, { label: "Paid" });
  expect(faultOf(computed.run)).toMatchObject({ code: "invalid-config" });
});

test.each([
  [{}, "signals"],
  [{ signal: "Paid" }, "keys"],
  [{ keys: [] }, "signal"],
  [{ ...NAMED, signal: "Paid", keys: [] }, "signals"],
])("it takes signals, or a signal with keys, not %j", (config, field) => {
  expect(objections("wait-for-multiple", { timeout: DAY, ...config })).toEqual([expect.stringMatching(`^${field}:`)]);
});

test("each entry's parameters are typed pins", () => {
  expect(outputsOf("wait-for-multiple", NAMED)["arrived.money.amount"]).toEqual({ type: "number" });
});
