import { setImmediate as nextTurn } from "node:timers/promises";
import { StoreUnavailable } from "@signalbox/engine";
import { expect, test } from "vitest";
import { groupReads } from "./group-read.ts";

/** Asks one question in each turn of the event loop, of a database that has yet to answer any. */
async function askSlowly(count) {
  const groups = [];
  const read = groupReads((questions) => new Promise((resolve, reject) => groups.push({ questions, resolve, reject })));
  const answers = [];
  for (let question = 0; question < count; question++) {
    answers.push(read(question).catch((error) => error.message));
    await nextTurn();
  }
  return { groups, answers };
}

test("reads gather while the database is slow, and each gets its own answer", async () => {
  const { groups, answers } = await askSlowly(5);
  for (const { questions, resolve } of groups) {
    resolve(questions.map((question) => question * 10));
    await nextTurn();
  }
  expect(groups.map(({ questions }) => questions)).toEqual([[0], [1], [2, 3, 4]]);
  expect(await Promise.all(answers)).toEqual([0, 10, 20, 30, 40]);
});

test("when the database is away, the reads that have gathered hear it at once", async () => {
  const { groups, answers } = await askSlowly(4);
  groups[0].reject(new StoreUnavailable("away"));
  expect(await Promise.all([answers[0], ...answers.slice(2)])).toEqual(["away", "away", "away"]);
});
