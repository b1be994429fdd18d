import { isDeepStrictEqual } from "node:util";
import type { JsonObject } from "@signalbox/model";
import type { Situation } from "../situation.ts";
import { insist } from "./broken.ts";
import type { Journal } from "./journals.ts";

export function checkPaging({ world }: Situation, { run, entries }: Journal): void {
  const evidence = () => ({ runId: run.id, entries });
  const own = entries.filter(({ node }) => world.typeOf(run, node) === "http-request");
  const idsIn = (output: JsonObject | undefined) => ((output?.items ?? []) as JsonObject[]).map(({ id }) => id);
  const lists = own.filter(({ kind, pin }) => kind === "step" && pin === "out").map(({ output }) => output);
  const isWhole = lists.every((output) => isDeepStrictEqual(idsIn(output), output?.body));
  insist(isWhole, "a list has each of its pages once, in order", evidence);
  if (run.status !== "completed" || own.some(({ kind }) => kind === "closed")) return;
  // A side branch that has failed is dropped if its wait is over by the retry.
  const lastInPlace = new Map(own.map((entry) => [`${entry.node} ${entry.iteration}`, entry]));
  if ([...lastInPlace.values()].some(({ pin }) => pin === "error")) return;
  const hasErrorPin = world
    .fileOf(run)
    .edges.some(({ from, pin }) => pin === "error" && world.typeOf(run, from) === "http-request");
  const listed = new Set(lists.flatMap(idsIn));
  const isUsed = own.every(({ kind, output }) => kind !== "result" || idsIn(output).every((id) => listed.has(id)));
  insist(isUsed || hasErrorPin, "a list goes on at the page that it had reached", evidence);
}
