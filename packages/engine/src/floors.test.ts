import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

/** From the bottom up. */
const FLOORS = ["storage", "catalog", "batch", "state", "waits", "signals", "steps", "commands", "views", "background"];

const sourcesOf = (floor) =>
  readdirSync(join(import.meta.dirname, floor))
    .filter((name) => !name.includes(".test."))
    .map((name) => ({ name, text: readFileSync(join(import.meta.dirname, floor, name), "utf8") }));

test("every folder is a floor", () => {
  const folders = readdirSync(import.meta.dirname, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  expect(folders.map(({ name }) => name).sort()).toEqual(FLOORS.toSorted());
});

test.each(FLOORS)("%s imports only the floors below it, and states its contract", (floor) => {
  const below = FLOORS.slice(0, FLOORS.indexOf(floor));
  const sources = sourcesOf(floor);
  const strays = sources.flatMap(({ name, text }) =>
    [...text.matchAll(/from "\.\.\/([^/"]+)/g)]
      .filter(([, other]) => !below.includes(other))
      .map(([, other]) => `${name}: ${other}`),
  );
  expect(strays).toEqual([]);
  expect(sources.filter(({ text }) => text.includes(`The ${floor} floor:`))).toHaveLength(1);
});
