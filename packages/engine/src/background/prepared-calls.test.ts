import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { Rig, request, sequence, set } from "../../test/rig.ts";
import { MemoryStore } from "../index.ts";

test("a publish and a start wait until the calls of published nodes are prepared, and of no others", async () => {
  const prepared = [];
  const prepare = async (types) => void prepared.push(await setImmediate([...types]));
  const rig = new Rig(new MemoryStore(), { calls: { prepare } });
  await rig.publish(sequence({ plain: set({ a: 1 }) }));
  await rig.publish(sequence({ one: request(), two: request() }));
  expect(prepared).toEqual([[], ["http-request"]]);
  await rig.newEngine().start();
  expect(prepared).toEqual([[], ["http-request"], ["http-request"]]);
});
