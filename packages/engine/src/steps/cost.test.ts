import { expect, test } from "vitest";
import { days, graph, Rig, sequence, session, set, wait } from "../../test/rig.ts";
import { MemoryStore } from "../index.ts";

const keys = "{{ start.payload }}";
const each = { type: "for-each", items: keys, concurrency: 10_000 };
const SHAPES = {
  "a Wait for Multiple": sequence({ all: { type: "wait-for-multiple", signal: "S", keys, timeout: days(1) } }),
  "a For Each of waits": graph(
    { start: { type: "manual" }, each, hold: wait("S", { key: "{{ each.item }}" }) },
    "start -> each:each -> hold",
  ),
  "a session": graph(
    {
      opened: session("S"),
      idle: wait("S"),
      message: { type: "on-signal", signal: "S" },
      keep: set({ last: "{{ message.payload }}" }),
    },
    "opened -> idle -> idle",
    "message -> keep",
  ),
};

test.each(Object.keys(SHAPES))("waking %s costs what changed, not what it has gathered", async (shape) => {
  const perSignal = async (count) => {
    const rig = new Rig(new MemoryStore());
    const id = await rig.publish(SHAPES[shape]);
    const all = Array.from({ length: count }, (_, index) => `job-${1000 + index}`);
    if (shape !== "a session") await rig.start(id, all);
    const send = async () => {
      for (const key of all.slice(1)) await rig.emit("S", { key: shape === "a session" ? "k" : key, payload: { key } });
    };
    return (await rig.traffic(send)) / count;
  };
  expect(await perSignal(1500)).toBeLessThan(1.3 * (await perSignal(150)));
});
