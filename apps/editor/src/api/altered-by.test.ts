import { expect, test } from "vitest";
import { isAlteredBy } from "./altered-by.ts";

test("a run's queries are fetched again only if that run may have changed", () => {
  const journal = ["GET /api/runs/:id/journal", { params: { id: "a" } }];
  expect([["a"], ["b"], null].map((runs) => isAlteredBy(journal, { kinds: ["runs"], runs }))).toEqual([
    true,
    false,
    true,
  ]);
});

test("the signals that missed a run are fetched again after a firing, which changes no run", () => {
  const missed = ["GET /api/runs/:id/missed-signals", { params: { id: "a" } }];
  expect(isAlteredBy(missed, { kinds: ["firings"], runs: [] })).toBe(true);
});

test("busy runs do not make an open editor fetch its draft, its signals or a run's file again", () => {
  const routes = [
    "GET /api/pipelines/:id",
    "GET /api/signals",
    "GET /api/runs/:id/file",
    "GET /api/runs",
    "GET /api/firings",
  ];
  expect(routes.filter((route) => isAlteredBy([route], { kinds: ["runs", "firings"], runs: null }))).toEqual([
    "GET /api/runs",
    "GET /api/firings",
  ]);
});
