import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { expect, test } from "vitest";

const ROOT = join(import.meta.dirname, "..");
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

function importsOf(folder) {
  const source = join(ROOT, folder, "src");
  return readdirSync(source, { recursive: true })
    .filter((path) => /\.tsx?$/.test(path) && !/\.test\.|(^|\/)testing\//.test(path))
    .flatMap((path) => {
      const file = join(source, path);
      const found = readFileSync(file, "utf8").matchAll(
        /(?:^import |^(?:import|export|\}).* from |\bimport\()"([^"]+)"/gm,
      );
      return [...found].map(([, name]) => ({
        path,
        name: name[0] === "." ? relative(ROOT, resolve(dirname(file), name)) : name,
      }));
    });
}

test.each(Object.entries(MAY_IMPORT))("%s imports only what lies below it", (folder, allowed) => {
  const imports = importsOf(folder);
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
