import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

test.each(["mail-server.ts", "server/executor.ts"])("CONTRIBUTING shows the %s that is compiled and tested", (name) => {
  expect(read("CONTRIBUTING.md")).toContain(read(`packages/nodes/src/testing/mail-server/${name}`));
});
