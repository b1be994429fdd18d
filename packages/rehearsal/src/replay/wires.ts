/*
 * Whether a step leads to the same nodes in the draft as it did in the run. A node that only works with data is no
 * part of the way: one that the draft adds is run here, and one that the draft has dropped is looked through.
 */
import type { CompiledNode } from "@signalbox/engine";
import { Fault, isSameJson, type JournalEntry, LIMITS } from "@signalbox/model";
import { decideOn, type Evaluator } from "./decide.ts";
import type { Frame, Memory } from "./memory.ts";
import type { Pair, Pairing } from "./pairing.ts";
import { turnsAt, unknownAt } from "./verdict.ts";
import { exitBy, isDecision, isPause, timeOf } from "./visit.ts";

/** Where a replay stands. */
export interface Place {
  pairing: Pairing;
  memory: Memory;
  evaluator: Evaluator;
  journal: readonly JournalEntry[];
  /** Of the entry that is being followed. */
  index: number;
}

const quoted = (names: string[]) => names.map((name) => `"${name}"`).join(" and ");
const goesTo = (names: string[]) => (names.length > 0 ? `to ${quoted(names)}` : "no further");

/** The nodes that the run went on to, under the draft's names where it has them. */
function wentOn({ pairing, journal, index }: Place, from: CompiledNode, pin: string): { id: string; label: string }[] {
  const went: { id: string; label: string }[] = [];
  const ahead = (from.targets.get(pin) ?? []).map((id) => ({ id, after: index }));
  const iterates = pin === from.definition.iterationPin;
  const iteration = iterates ? undefined : (journal[index]?.iteration ?? []);
  for (const { id, after } of ahead) {
    const pair = pairing.of(id);
    const { definition, targets } = pairing.old.node(id);
    let at = pair ? journal.length : after + 1;
    const isItsStep = (entry: JournalEntry) =>
      entry.kind === "step" && entry.node === id && (!iteration || isSameJson(entry.iteration ?? [], iteration));
    // The entry that opens an iteration may itself be that step.
    if (!pair && iterates && after === index) at = index;
    while (at < journal.length && !isItsStep(journal[at] as JournalEntry)) at++;
    const { park, pin: left = "error" } = journal[at] ?? {};
    if (pair) went.push({ id: pair.draft.id, label: pairing.draft.labelOf(pair.draft.id) });
    else if (park !== undefined || left === "error" || definition.hasEffects)
      went.push({ id: `gone ${id}`, label: pairing.old.labelOf(id) });
    else ahead.push(...(targets.get(left) ?? []).map((next) => ({ id: next, after: at })));
  }
  return went;
}

/** The nodes that the draft goes on to, and the last added node that chose among them. */
function goesOn({ pairing, memory, evaluator, journal, index }: Place, from: CompiledNode, pin: string, frame: Frame) {
  const now = timeOf(journal[index] as JournalEntry);
  const ahead = [...(from.targets.get(pin) ?? [])];
  const goes: string[] = [];
  let chooser: string | undefined;
  let untried: string | undefined;
  for (let id = ahead.pop(), steps = 0; id !== undefined; id = ahead.pop()) {
    if (pairing.ofDraft(id)) {
      goes.push(id);
      continue;
    }
    const node = pairing.draft.node(id);
    if (steps++ > LIMITS.branches) throw unknownAt(id, "It is on a new cycle that goes round very many times.");
    const { decision } = decideOn(node, evaluator.evaluate(node, memory.at(frame, now)), evaluator.contextAt(now));
    const sleeps = isPause(decision);
    const exit = sleeps ? { pin: "out", outputs: {} } : exitBy(node, decision);
    if (sleeps) memory.shiftedBy ??= id;
    if (decision instanceof Fault && !node.targets.has("error") && chooser === undefined)
      throw turnsAt(id, `It is new, and fails the run: ${decision.message}`);
    if (!exit && !isDecision(decision, "join")) untried ??= id;
    if (exit?.pin === undefined || (exit.pin === "error" && !node.targets.has("error"))) {
      goes.push(id);
      continue;
    }
    if (node.definition.does === "branch") chooser = id;
    memory.setOutputs(frame, id, exit.outputs, true);
    memory.setVars(exit.vars);
    ahead.push(...(node.targets.get(exit.pin) ?? []).toReversed());
  }
  return { goes, chooser, untried };
}

/** The run's node left on `oldPin`, and the draft's leaves on `pin`. */
export function compareWires(place: Place, { old, draft }: Pair, frame: Frame, oldPin: string, pin: string): void {
  const { pairing } = place;
  // A wire back to the For Each around a node only ends the iteration.
  const went = wentOn(place, old, oldPin).filter(({ id }) => !frame.isInside(id));
  const { goes: all, chooser, untried } = goesOn(place, draft, pin, frame);
  const goes = all.filter((id) => !frame.isInside(id));
  if (isSameJson(went.map(({ id }) => id).sort(), goes.toSorted())) return;

  if (untried !== undefined && chooser === undefined && pin === oldPin)
    throw unknownAt(untried, "It is new, so the run has no reply or signal for it.");
  const now = goesTo(goes.map((id) => pairing.draft.labelOf(id)));
  const before = goesTo(went.map(({ label }) => label));
  if (pin === oldPin) throw turnsAt(chooser ?? draft.id, `It now goes ${now}. The run went ${before}.`);
  const [leaves, left] = [pairing.draft.pinLabel(draft.id, pin), pairing.old.pinLabel(old.id, oldPin)];
  throw turnsAt(draft.id, `It now takes ${leaves} and goes ${now}. The run took ${left} and went ${before}.`);
}
