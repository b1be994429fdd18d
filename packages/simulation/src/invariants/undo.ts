import { sortable } from "@signalbox/engine";
import type { Situation } from "../situation.ts";
import { insist } from "./broken.ts";
import type { Journal } from "./journals.ts";

/** Each effect of a run that did not complete is undone once, the last to start first, and one at a time. */
export function checkUndoing({ ledger, world }: Situation, { run, entries }: Journal): void {
  const evidence = () => ({ runId: run.id, entries });
  const stop = entries.findIndex(({ kind }) => kind === "undoing");
  const undos = entries.filter(({ kind }) => kind === "undo" || kind === "undone");
  insist(run.status !== "completed" || undos.length === 0, "a run that completes undoes nothing", evidence);
  const alternate = undos.every(({ kind }, index) => kind === (index % 2 === 0 ? "undo" : "undone"));
  insist(alternate && undos.length % 2 === 0, "effects are undone one at a time", evidence);

  const undone: unknown[] = [];
  const failed = new Set<unknown>();
  for (const [index, { kind, output }] of undos.entries()) {
    if (kind !== "undo") continue;
    const key = output?.idempotencyKey;
    insist(failed.delete(key) === undone.includes(key), "each effect is undone once", evidence);
    if (!undone.includes(key)) undone.push(key);
    if (undos[index + 1]?.message !== undefined) failed.add(key);
  }

  const keeps = run.status === "failed" && stop < 0 && world.fileOf(run).settings?.undoOnFailure === false;
  if (run.status === "completed" || keeps) return;
  const calls = entries
    .slice(0, stop < 0 ? undefined : stop)
    .filter(({ kind, node }) => kind === "call" && world.canUndo(run, node))
    .flatMap(({ park }) => ledger.calls.get(`${run.id}-${sortable(park ?? 0)}`) ?? []);
  // A key begins with the id of its first try, which a crash may have kept from the ledger.
  const keys = [...new Set(calls.map(({ key }) => key))].sort();
  const isLeft = calls.some(({ key, mayHaveEffect }) => mayHaveEffect && !undone.includes(key));
  insist(!isLeft, "each effect is undone once", evidence);
  const places = undone.map((key) => keys.indexOf(key as string)).filter((place) => place >= 0);
  const isInOrder = places.every((place, index) => index === 0 || place < (places[index - 1] as number));
  insist(isInOrder, "the last effect to start is undone first", evidence);
}
