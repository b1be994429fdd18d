/* Whether a wait of the draft would end as the run's did, given the signals that came and when they came. */
import { isSameJson, type JournalEntry } from "@signalbox/model";
import type { Arrival, Resumption, Wait } from "@signalbox/nodes";
import { orFault } from "./decide.ts";
import type { Memory } from "./memory.ts";
import { turnsAt, unknownAt } from "./verdict.ts";
import { type Exit, exitBy, exitIn, isArrival, isDecision, isPause, timeOf, type Visit } from "./visit.ts";

/** Its deadline is judged by itself, and the wording of a question is taken not to change the answer. */
const awaitedBy = ({ deadline: _, question, ...wait }: Wait) => [wait, { ...question, title: "", message: "" }];

export const awaitsTheSame = (one: Wait, other: Wait): boolean => isSameJson(awaitedBy(one), awaitedBy(other));

/** `heard` has the entries of the wait's park, and `end` is its step, its closing or the end of its run. */
export function checkDeadline(memory: Memory, visit: Visit, heard: JournalEntry[], end: JournalEntry): void {
  const { decision: before } = visit.before;
  const { decision: after } = visit.after;
  if (!isDecision(before, "park") || !isDecision(after, "park") || before.deadline === after.deadline) return;
  const {
    id,
    targets,
    definition: { iterationPin = "waiting" },
  } = visit.pair.draft;
  const deadline = after.deadline ?? Number.POSITIVE_INFINITY;
  if (heard.some((entry) => entry.kind === "extended" && timeOf(entry) < deadline)) return;

  const isSleep = isPause(before);
  const stop = heard.find(({ kind }) => kind === "timeout" || kind === "skipped");
  const ranOut = stop ? stop.by === undefined : isSleep && end.kind === "step";
  if (!ranOut) {
    const endedAt = timeOf(stop ?? (end.kind === "step" ? heard.findLast(isArrival) : end) ?? end);
    if (deadline > endedAt || endedAt === visit.since) return;
    if (!stop)
      throw turnsAt(id, `It now ${isSleep ? "goes on" : "times out"} at a time when the run still waited here.`);
  } else if (!isSleep && deadline > (before.deadline ?? deadline)) {
    throw unknownAt(id, "It timed out, and now waits longer. A signal might have come in that time.");
  }
  if (targets.has(iterationPin) || heard.some((entry) => isArrival(entry) && timeOf(entry) >= deadline))
    throw unknownAt(id, "It now times out earlier, before all that happened while the run waited here.");
  memory.shiftedBy ??= id;
}

function arrivalsFrom({ subscriptions, question }: Wait, heard: JournalEntry[]): (Arrival | undefined)[] {
  if (question) return heard.filter(isArrival).map(({ output }) => output as Arrival);
  const bySignal = new Map<string, JournalEntry[]>();
  for (const entry of heard.toReversed()) {
    if (entry.kind !== "event") continue;
    const address = JSON.stringify([entry.signal, entry.key]);
    bySignal.get(address)?.push(entry) ?? bySignal.set(address, [entry]);
  }
  return subscriptions.map((one) => {
    if (!("signal" in one)) return undefined;
    const taken = (key: string | null) => bySignal.get(JSON.stringify([one.signal, key]))?.pop();
    // In a session, a wait with no key has the session's.
    const entry = taken(one.key) ?? taken(one.key === null ? (heard.find(({ key }) => key)?.key ?? null) : null);
    return entry && { signal: one.signal, id: entry.signalId ?? "", payload: entry.output?.payload ?? null };
  });
}

/**
 * The pin on which a wait leaves depends on which are wired, so the draft's node is resumed with what came. That is
 * trusted only if the run's own node, resumed so, gives what the journal has.
 */
export function exitOfWait(visit: Visit, heard: JournalEntry[], step: JournalEntry): Exit {
  const { pair, before, after } = visit;
  const recorded = exitIn(step);
  const rewired = [...pair.draft.targets.keys(), ...pair.old.targets.keys()].filter(
    (pin) => !["error", "waiting", "out"].includes(pin) && pair.old.targets.has(pin) !== pair.draft.targets.has(pin),
  );
  if (!isDecision(before.decision, "park") || (!visit.isEdited && rewired.length === 0)) return recorded;
  const { url } = recorded.outputs;
  const resumption: Resumption = {
    from: "park",
    timedOut: heard.some(({ kind }) => kind === "timeout"),
    arrivals: arrivalsFrom(before.decision, heard),
    url: typeof url === "string" ? url : undefined,
    memo: before.decision.memo,
  };
  const resume = (node: typeof pair.old, config = {}) =>
    exitBy(
      node,
      orFault(() => node.definition.resume?.(config, resumption, { now: timeOf(step) }) ?? { do: "next" }),
    );
  const repeated = visit.parkedAgain ? undefined : resume(pair.old, before.config);
  if (repeated && repeated.pin === recorded.pin && isSameJson(repeated.outputs, recorded.outputs))
    return resume(pair.draft, after.config) ?? recorded;
  // A run's end, or a signal that a handler took, is in no entry of the wait's own.
  const mayTurn =
    recorded.pin === "out" ? rewired.some((pin) => pin !== "timeout") : rewired.includes(recorded.pin ?? "");
  if (!mayTurn) return recorded;
  throw unknownAt(
    pair.draft.id,
    "Its pins are wired differently, and the journal does not tell which one it would take.",
  );
}
