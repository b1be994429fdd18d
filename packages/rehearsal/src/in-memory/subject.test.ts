import { NODE_DEFINITIONS } from "@signalbox/nodes";
import { expect, test, vi } from "vitest";
import { filesInPlay } from "./subject.ts";

test("finding what each of a folder's pipelines can start looks into each file only a few times", () => {
  const fileOf = (n) => ({
    nodes: [
      { id: "on", type: "receive-signal", config: { signal: `S${n}` } },
      { id: "tell", type: "emit-signal", config: { signal: n === 0 ? "S1" : "Unheard" } },
    ],
  });
  const others = new Map(Array.from({ length: 100 }, (_, n) => [`p${n}`, fileOf(n)]));
  const registry = { get: vi.fn((type) => NODE_DEFINITIONS.get(type)) };
  const reached = [...others].map(([id, file]) => [...filesInPlay({ id, file, others, registry }).keys()]);
  expect(reached.slice(0, 2)).toEqual([["p0", "p1"], ["p1"]]);
  expect(registry.get.mock.calls.length).toBeLessThan(10 * others.size);
});
