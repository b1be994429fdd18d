import { ENGINE_IDS, type Rehearsal } from "../in-memory/rehearsal.ts";
import type { Action } from "../in-memory/steps.ts";
import type { Observer, Seen } from "./observer.ts";
import { isWritable, type Move, type Outside } from "./outside.ts";
import type { Attempt, State } from "./states.ts";
import { titled, withValues } from "./words.ts";

const MOST_AT_A_NODE = 2;
const MOST_MIXES = 32;

/** Whether `other` is a wait that opens just the same, whether or not the run has gone on from `wait` before it. */
function isApart(rehearsal: Rehearsal, wait: Seen, other: Seen): boolean {
  if (!("decision" in other) || other.runId !== wait.runId || other.decision.deadline === rehearsal.store.now)
    return false;
  const outline = rehearsal.outline(wait.pipeline);
  const following = outline.from([wait.node]);
  const reads = outline.readsOf(other.node).map(({ path: [root = ""] }) => root);
  const isSent = (signal: string) =>
    [...rehearsal.outlines.values()].some((one) => one.signalsWithRole("emit").includes(signal));
  return (
    ![other.node, ...reads].some((name) => name === "vars" || following.has(name)) &&
    other.decision.subscriptions.every((one) => "signal" in one && !isSent(one.signal))
  );
}

/**
 * The further tries of a move, in which a catching wait that the last try opened finds its signals already saved.
 * Where nothing happened after the wait but that unrelated ones opened, that is no different from their coming right
 * after, and is left out.
 */
export function earlySignals(
  rehearsal: Rehearsal,
  outside: Outside,
  observer: Observer,
  from: State,
  attempt: Attempt,
  ended: boolean,
): Attempt[] {
  const { seen, steps, guesses } = observer.trace;
  const now = rehearsal.store.now;
  // A guess that comes after a wait changes nothing before it.
  const lastGuessed = guesses[attempt.ways.length - 1]?.step ?? 0;
  return seen.flatMap((wait, place) => {
    if (place < attempt.settled || wait.step < lastGuessed || !("decision" in wait)) return [];
    const { pipeline, node, runId, step, decision } = wait;
    const later = seen.slice(place + 1);
    const wasLast = !ended && later.length === steps - step && later.every((other) => isApart(rehearsal, wait, other));
    if (!decision.catching || (wasLast && decision.deadline !== now)) return [];
    const name = rehearsal.nameOf(pipeline, node);
    const wanted = decision.subscriptions.flatMap((one) =>
      "signal" in one && !outside.internal.has(one.signal) ? one : [],
    );
    if (wanted.length === 0) return [];

    const optionsByEntry = wanted.map(({ signal, key }, index): Move[] => {
      // Nobody outside can name a run before it exists.
      if (key?.match(ENGINE_IDS)?.some((id) => !from.ids.has(id))) return [];
      const toRun = !isWritable(key) && from.ids.has(runId) && (runId === from.runId || pipeline);
      const session = key === null && from.ids.has(runId) && JSON.parse(rehearsal.runRow(runId)?.body ?? "{}").key;
      const address =
        toRun || session ? { toRun: toRun || runId === from.runId || pipeline } : key === null ? {} : { key };
      const entry = wanted.slice(0, index).filter((other) => other.signal === signal).length;
      return outside.payloadsFor(pipeline, node, signal, entry).map(({ value: payload, chosen }) => {
        const action: Action = { emit: { signal, ...address, pipeline, node, payload } };
        const text = `${signal}${withValues(chosen)} comes before ${titled(rehearsal, name)} waits`;
        return { kind: "signal", node: name, signal, text, actions: [action] };
      });
    });
    let mixes: Move[][] = decision.rule === "first" ? optionsByEntry.flat().map((one) => [one]) : [[]];
    for (const options of decision.rule === "all" ? optionsByEntry : []) {
      mixes = mixes.flatMap((mix) => options.map((one) => [...mix, one])).slice(0, MOST_MIXES + 1);
    }
    const before = attempt.early.filter((one) => one.node === name).length;
    if (mixes.length > MOST_MIXES || before >= MOST_AT_A_NODE * (mixes[0]?.length ?? 1)) {
      observer.leaveOut(`Not every mix of signals that come before ${titled(rehearsal, name)} waits was tried.`);
      return [];
    }
    const ways = guesses.filter((guess) => guess.step <= step).map(({ way }) => way);
    return mixes.map((mix) => ({ early: [...attempt.early, ...mix], ways, settled: place + 1 }));
  });
}
