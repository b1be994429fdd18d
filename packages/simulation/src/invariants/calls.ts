import { sortable } from "@signalbox/engine";
import type { JournalEntry } from "@signalbox/model";
import type { Situation } from "../situation.ts";
import { plainName } from "../twins.ts";
import { insist } from "./broken.ts";
import type { Journal } from "./journals.ts";

const isInside = ({ iteration = [] }: JournalEntry, outer: number[]) =>
  outer.length < iteration.length && outer.every((index, depth) => index === iteration[depth]);

/** A call that failed its run, and may have taken effect, is made again under the same key. */
export function checkKeysAreKept({ ledger, world }: Situation, { run, entries }: Journal): void {
  const callAt = (park: number | undefined) => ledger.calls.get(`${run.id}-${sortable(park ?? 0)}`);
  for (const [index, failed] of entries.entries()) {
    const first = failed.kind === "step" && failed.pin === "error" ? callAt(failed.park) : undefined;
    if (!first?.mayHaveEffect) continue;
    const later = entries.slice(index + 1);
    if (later.find(({ kind }) => kind === "step" || kind === "ended")?.status !== "failed") continue;
    // A Notify branch is closed with its question, and an iteration with its For Each. The calls after that are others.
    const closesIt = ({ kind, node, park = 0, iteration = [], output }: JournalEntry) =>
      kind === "closed"
        ? world.typeOf(run, node) === "for-each" && park < (failed.park ?? 0) && isInside(failed, iteration)
        : (kind === "wait" && output?.people) || (kind === "timeout" && world.typeOf(run, node) === "ask");
    const closedAt = failed.iteration ? later.findIndex(closesIt) : -1;
    const keys = later
      .slice(0, closedAt < 0 ? undefined : closedAt)
      .filter(
        ({ kind, node, message }) =>
          kind === "call" && plainName(node ?? "") === plainName(failed.node ?? "") && !message,
      )
      .map(({ park }) => callAt(park)?.key);
    // One that was closed before it was made has no key.
    const isKept = keys.length === 0 || keys.includes(first.key) || keys.includes(undefined);
    insist(isKept, "a retry keeps the key of a call that may have taken effect", () => [run.id, failed, keys]);
  }
}
