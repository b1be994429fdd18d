import { expect, test } from "vitest";
import { NODE_DEFINITIONS } from "../packages/nodes/src/registry.ts";
import { PACKAGES, sourcesOf } from "./sources.ts";

const NODES = "packages/nodes/src";
const FOR_TESTS = ["packages/testing", "packages/simulation"];
/** A migration describes the past. */
const EXEMPT = ["packages/store/src/migrations/"];

const SOURCES = PACKAGES.filter((folder) => !FOR_TESTS.includes(folder))
  .flatMap(sourcesOf)
  .filter(({ path }) => !EXEMPT.some((start) => path.startsWith(start)));

/** A single word such as "delay" or "code" has other meanings, so it counts only where it stands for a type. */
function naming(type) {
  if (type.includes("-")) return new RegExp(`(?<!(code|kind|icon|Fault)\\W{1,6})"${type}"`);
  const asType = [
    `\\btype\\w*(\\(.*\\))?( [!=]==|:|=) ?"${type}"`,
    `(NODE_DEFINITIONS|[rR]egistry|nodes)\\.(get|has)\\("${type}"`,
    `"${type}".*\\]\\.includes\\([\\w.?]*type\\)`,
  ];
  return new RegExp(asType.join("|"));
}

test("a type is told from another use of its word", () => {
  for (const line of [
    'node.type !== "delay"',
    '{ type: "delay" }',
    '["delay", "x"].includes(node.type)',
    'registry.get("delay")',
  ])
    expect(line).toMatch(naming("delay"));
  expect('wait.kind === "delay"').not.toMatch(naming("delay"));
});

test.each([...NODE_DEFINITIONS.keys()])("no file outside its folder names the type %s", (type) => {
  const pattern = naming(type);
  const strays = SOURCES.filter(({ path, text }) => !path.startsWith(`${NODES}/nodes/${type}/`) && pattern.test(text));
  expect(strays.map(({ path }) => path)).toEqual([]);
});

test("the checker, the engine and rehearsal are given their registry", () => {
  const takers = SOURCES.filter(({ path, text }) => path.startsWith("packages/") && text.includes("NODE_DEFINITIONS"));
  expect(takers.map(({ path }) => path).sort()).toEqual(
    ["index", "reference", "registry"].map((name) => `${NODES}/${name}.ts`),
  );
});
