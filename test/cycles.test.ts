import { expect, test } from "vitest";
import { PACKAGES, sourcesOf } from "./sources.ts";

/** A form holds groups and lists, which hold forms. */
const RECURSIVE_FORMS = ["apps/editor/src/pipeline-editor/panel/controls/"];

/** Each ring of imports that a walk through the files runs into. Imports of types count too. */
function ringsIn(sources) {
  const importsOf = new Map(sources.map(({ path, imports }) => [path, imports]));
  const rings = [];
  const seen = new Set();
  const walk = (path, trail) => {
    if (trail.includes(path)) rings.push(trail.slice(trail.indexOf(path)));
    if (seen.has(path)) return;
    seen.add(path);
    for (const next of importsOf.get(path) ?? []) walk(next, [...trail, path]);
  };
  for (const path of importsOf.keys()) walk(path, []);
  return rings;
}

const isRecursiveForm = (ring) =>
  RECURSIVE_FORMS.some((folder) => ring.every((path) => path.startsWith(folder) && path.endsWith(".tsx")));

test("a ring of imports is found, and two ways to one file are none", () => {
  const files = (imports) => Object.entries(imports).map(([path, imports]) => ({ path, imports }));
  expect(ringsIn(files({ a: ["b"], b: ["c"], c: ["b"] }))).toEqual([["b", "c"]]);
  expect(ringsIn(files({ a: ["b", "c"], b: ["c"], c: [] }))).toEqual([]);
});

test.each(PACKAGES)("no files of %s import each other", (folder) => {
  const rings = ringsIn(sourcesOf(folder)).filter((ring) => !isRecursiveForm(ring));
  expect(rings.map((ring) => ring.join(" → "))).toEqual([]);
});
