import { expect, test } from "vitest";
import { sourcesOf } from "./sources.ts";

const CORE = ["model", "expressions", "nodes", "engine"];

/** What the source of each package may import from the workspace. */
const MAY_IMPORT = {
  "packages/model": [],
  "packages/expressions": CORE.slice(0, 1),
  "packages/nodes": CORE.slice(0, 2),
  "packages/engine": CORE.slice(0, 3),
  "packages/rehearsal": CORE,
  "packages/store": ["model", "engine"],
  "packages/client": ["model"],
  "apps/server": [...CORE, "rehearsal", "store", "client"],
  "apps/editor": [...CORE.slice(0, 3), "rehearsal", "client"],
};
const ON_NODE_ALONE = ["packages/store", "apps/server"];
/** Executors, and what they share, are in folders of this name. */
const SERVER_FOLDER = /(^|\/)server(\/|$)/;

test.each(Object.entries(MAY_IMPORT))("%s imports only what lies below it", (folder, allowed) => {
  const imports = sourcesOf(folder).flatMap(({ path, imports }) => imports.map((name) => ({ path, name })));
  const strays = imports.filter(({ path, name }) => {
    const onNode = ON_NODE_ALONE.includes(folder) || (folder === "packages/nodes" && SERVER_FOLDER.test(path));
    if (/^(@signalbox|packages)\/nodes\//.test(name) && SERVER_FOLDER.test(name) && !onNode) return true;
    if (name.startsWith("@signalbox/")) return !allowed.includes(name.split("/")[1]);
    if (name.startsWith("node:")) return !onNode;
    return /^(apps|packages)\//.test(name) && !name.startsWith(`${folder}/`);
  });
  expect(imports.length).toBeGreaterThan(0);
  expect(strays).toEqual([]);
});
