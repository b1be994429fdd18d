import { existsSync, readdirSync, readFileSync, readlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { folderForTest } from "../testing/stores.ts";
import { moveWhole, writeWhole } from "./whole-file.ts";

const OPEN_FILES = "/proc/self/fd";

// Linux renames open files, so this adds the rule by which Windows does not.
vi.mock("node:fs/promises", async (original) => {
  const real = await original();
  async function rename(...paths) {
    const handles = readdirSync(OPEN_FILES).map((handle) => join(OPEN_FILES, handle));
    if (handles.some((handle) => existsSync(handle) && paths.includes(readlinkSync(handle)))) throw new Error("EPERM");
    await real.rename(...paths);
  }
  return { ...real, rename };
});

test.skipIf(!existsSync(OPEN_FILES))("no file is open while it is renamed or replaced", async () => {
  const folder = folderForTest();
  await writeWhole(join(folder, "written"), async (partial) => writeFileSync(partial, "whole"));
  await moveWhole(join(folder, "written"), join(folder, "moved"));
  expect(readdirSync(folder)).toEqual(["moved"]);
  expect(readFileSync(join(folder, "moved"), "utf8")).toBe("whole");
});
