import { expect, test } from "vitest";
import { came, DAY, faultOf, trial } from "../../testing/trial.ts";

const wait = (key, more) => trial("long-wait", { signal: "Paid", key: "{{ key }}", timeout: DAY, ...more }, { key });

test("saved signals count, and a number is a key as text", () => {
  expect(wait(42).run()).toMatchObject({ subscriptions: [{ signal: "Paid", key: "42" }], catching: true });
});

test.each([[null], [""], [true], [{}], [[]]])("the key %j is an error, never a broadcast", (key) => {
  expect(faultOf(wait(key).run)).toMatchObject({ code: "invalid-key" });
});

test("it gives the payload, and keeps its url", () => {
  const next = wait("a").resume({
    from: "park",
    timedOut: false,
    arrivals: [came("Paid", { amount: 1 })],
    url: "link",
  });
  expect(next).toEqual({ do: "next", outputs: { payload: { amount: 1 }, timedOut: false, url: "link" } });
});

test("a timeout leaves on its pin or else on out, with an empty payload", () => {
  expect(wait("a").timeOut()).toMatchObject({ pin: "timeout", orOut: true, outputs: { timedOut: true } });
  expect(wait("a").timeOut().outputs.payload).toEqual({});
});

test("a missing value in the link page's text does not stop the wait", () => {
  expect(wait("a", { title: "{{ absent }}", message: "{{ 7 }}" }).config).toMatchObject({ title: "", message: "7" });
});
