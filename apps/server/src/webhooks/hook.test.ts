import { graph } from "@signalbox/testing/pipelines";
import { expect, test, vi } from "vitest";
import { Hooks } from "./hook.ts";

const file = graph({ hook: { type: "webhook", path: "orders" } });
const target = { pipeline: "orders", version: 1, node: "hook" };

test("requests that come together read and compile their webhook once", async () => {
  const version = vi.fn(async () => ({ file }));
  const hooks = new Hooks({ version });
  const found = await Promise.all(Array.from({ length: 20 }, () => hooks.get(target)));
  expect([version.mock.calls.length, new Set(found).size]).toEqual([1, 1]);
});

test("a webhook that could not be read is read again", async () => {
  const hooks = new Hooks({ version: vi.fn().mockRejectedValueOnce(new Error("Away")).mockResolvedValue({ file }) });
  await expect(hooks.get(target)).rejects.toThrow("Away");
  expect((await hooks.get(target)).responds).toBe(false);
});
