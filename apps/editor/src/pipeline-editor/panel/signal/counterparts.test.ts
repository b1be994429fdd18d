import { execFileSync } from "node:child_process";
import { waitingFor } from "@signalbox/testing/pipelines";
import { expect, test } from "vitest";
import { allUses, otherSideOf } from "./counterparts.ts";
import { emitCommand } from "./curl-command.ts";
import { keyMismatch } from "./key-mismatch.ts";

test.each([
  [undefined, undefined, undefined],
  ["{{ a.id }}", "{{ b.order }}", undefined],
  [42, "42", undefined],
  ["order-1", "order-{{ a.id }}", undefined],
  ["b", ["a", "b"], undefined],
  [undefined, "{{ a.id }}", /the emit has none/],
  ["{{ a.id }}", undefined, /the wait has none/],
  ["order-1", "order-12", /never be equal/],
  ["c", ["a", "b"], /never be equal/],
  ["order-{{ a.id }}", "ticket-{{ a.id }}", /never be equal/],
  ["order-{{ a.id }}", "{{ a.id }}", /different ways/],
])("an emit with the key %j and a wait with %j", (sent, awaited, mismatch) => {
  const found = keyMismatch({ role: "emit", key: sent }, { role: "catch", key: awaited });
  expect(found).toEqual(mismatch && expect.stringMatching(mismatch));
});

test("a trigger takes any key, a session needs one, and an emit to a run needs none", () => {
  expect(keyMismatch({ key: "k" }, { role: "start" })).toBeUndefined();
  expect(keyMismatch({}, { role: "session" })).toMatch(/starts no session/);
  expect(keyMismatch({ keyImplied: true }, { role: "wait", key: "k" })).toBeUndefined();
});

const emitOf = (name, pipeline = "shop") => ({
  name,
  uses: [{ pipeline, pipelineName: "Shop", node: "send", role: "emit", key: "k" }],
});
function otherSide(file, ...signals) {
  const uses = allUses("mine", file, signals);
  return otherSideOf(uses[0], uses);
}

test("the pipeline being edited counts as it is now, not as the server has it", () => {
  expect(otherSide(waitingFor("Paid"), emitOf("Paid", "mine"), emitOf("Paid")).counterparts).toMatchObject([
    { pipeline: "shop" },
  ]);
});

test("a wait in a session takes the session's key", () => {
  const file = waitingFor("Paid", { key: undefined });
  file.nodes.push({ id: "chat", type: "receive-signal", config: { signal: "Said", session: true } });
  expect(otherSide(file, emitOf("Paid")).counterparts).toMatchObject([{ mismatch: undefined }]);
});

test("a name that nobody emits is matched with a similar one that somebody does", () => {
  expect(otherSide(waitingFor("orderPayed"), emitOf("OrderPaid")).meant).toBe("OrderPaid");
  expect(otherSide(waitingFor("Shipped"), emitOf("OrderPaid")).meant).toBeUndefined();
});

test("a shell passes the curl command's body on unchanged, whatever it holds", () => {
  const fields = { signal: "It's $(echo paid) `now`", key: '"a"\\ !b\n$HOME' };
  const script = `curl() { printf '%s\\n' "$@"; }\n${emitCommand("http://localhost:4680", fields)}`;
  const words = execFileSync("sh", ["-c", script], { encoding: "utf8", env: { SIGNALBOX_TOKEN: "t" } })
    .trimEnd()
    .split("\n");
  expect(words.slice(0, 3)).toEqual(["http://localhost:4680/api/emit", "-H", "Authorization: Bearer t"]);
  expect(JSON.parse(words.at(-1))).toEqual(fields);
});
