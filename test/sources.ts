import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";

const ROOT = join(import.meta.dirname, "..");

export const PACKAGES = ["packages", "apps"].flatMap((parent) =>
  readdirSync(join(ROOT, parent)).map((name) => `${parent}/${name}`),
);

/** A package's files but for its tests. Paths start at the root, as do the names of relative imports. */
export function sourcesOf(folder) {
  return readdirSync(join(ROOT, folder, "src"), { recursive: true })
    .filter((path) => /\.tsx?$/.test(path) && !/\.(test|fixture)\.|(^|\/)testing\//.test(path))
    .map((inner) => {
      const path = join(folder, "src", inner);
      const text = readFileSync(join(ROOT, path), "utf8");
      const found = text.matchAll(/(?:^import |^(?:import|export|\}).* from |\bimport\()"([^"]+)"/gm);
      const imports = [...found].map(([, name]) =>
        name[0] === "." ? relative(ROOT, resolve(ROOT, dirname(path), name)) : name,
      );
      return { path, text, imports };
    });
}
