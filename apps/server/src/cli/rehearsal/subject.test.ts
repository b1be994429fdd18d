import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { folderForTest } from "@signalbox/testing";
import { expect, test } from "vitest";
import { declarationsBeside } from "./subject.ts";

test("a folder's declarations are read once for all its files, and count for no other folder", async () => {
  const [folder, other] = [folderForTest(), folderForTest()];
  writeFileSync(join(folder, "signals.json"), '{"Paid": {"params": []}}');
  const declared = await declarationsBeside(join(folder, "a.pipeline.json"));
  expect([...declared.signals.keys()]).toEqual(["Paid"]);
  expect(await declarationsBeside(join(folder, "b.pipeline.json"))).toBe(declared);
  expect((await declarationsBeside(join(other, "a.pipeline.json"))).signals.size).toBe(0);
});
