import { ownerOf } from "@signalbox/engine";
import type { Trace, Visit } from "../explore/observer.ts";
import type { State, Transition } from "../explore/states.ts";
import { titled } from "../explore/words.ts";
import type { Outline } from "../in-memory/outline.ts";
import { ENGINE_IDS, type Rehearsal } from "../in-memory/rehearsal.ts";

/** Whether the wait's side branch sends the request, which no reply can come before. */
function asksOnceOpen(outline: Outline, wait: string): boolean {
  return [...outline.from(outline.targets(wait, (pin) => pin === "waiting"))].some((id) => {
    const { callsOutside, hasEffects } = outline.definition(id);
    return callsOutside || hasEffects;
  });
}

const isFragile = (rehearsal: Rehearsal, signal: string): boolean =>
  [...rehearsal.outlines.values()].some((outline) => outline.signalsWithRole("wait").includes(signal));

/**
 * The Waits for Signal that opened in a transition after their signal came, or could have come from outside.
 * `emitted` is the state's memory for this: the signal and key of each emit that reached no run.
 */
export function missedSignals(rehearsal: Rehearsal, internal: ReadonlySet<string>, from: State, { seen }: Trace) {
  const facts: Transition["facts"] = [];
  const emitted = new Set(from.emitted);
  const fact = ({ pipeline, node }: Visit, cause: string) => {
    const advice =
      "Make it a Long Wait, which takes a signal that came early, or send the request from its Waiting pin.";
    return { code: "signal-can-be-missed" as const, pipeline, node, message: `${cause} ${advice}` };
  };
  for (const one of seen) {
    if ("emitted" in one) {
      const isLost = one.emitted.reached.length === 0 && isFragile(rehearsal, one.signal);
      if (isLost) emitted.add(JSON.stringify([one.signal, one.key]));
      continue;
    }
    const [wanted] = one.decision.subscriptions;
    if (one.decision.catching || !wanted || !("signal" in wanted)) continue;
    const { signal, key } = wanted;
    const outline = rehearsal.outline(one.pipeline);
    if (emitted.has(JSON.stringify([signal, key]))) {
      facts.push(fact(one, `${signal} is emitted before ${outline.quoted(one.node)} waits for it, and is lost.`));
    }
    // The reply to a start comes once its waits are open, and nobody can name a run that did not exist.
    const isNew = one.runId !== from.runId || key?.match(ENGINE_IDS)?.some((id) => !from.ids.has(id));
    const wasAwaited = from.waits.some(
      (wait) => ownerOf(wait.id) === one.runId && wait.answerWith === signal && (key === null || wait.key === key),
    );
    const isHandled = outline.signalsWithRole("handle").includes(signal);
    if (internal.has(signal) || isNew || wasAwaited || isHandled || asksOnceOpen(outline, one.node)) continue;
    const text = `${signal} comes before ${titled(rehearsal, one.node)} waits, and is lost`;
    facts.push({
      ...fact(one, `${signal} can come before ${outline.quoted(one.node)} waits for it, and is then lost.`),
      lost: { kind: "signal", node: one.node, text, assumed: [], path: [], actions: [] },
    });
  }
  return { facts, emitted: [...emitted].sort() };
}
