import { closure, ownerOf } from "@signalbox/engine";
import { durationSchema, toMilliseconds } from "@signalbox/model";
import { LONGEST_CALL } from "../explore/fingerprint.ts";
import { type Position, trailsTo } from "../explore/position.ts";
import type { Fact } from "../explore/results.ts";
import { lengthInWords } from "../explore/words.ts";
import { parkOfWait } from "../in-memory/parks.ts";
import type { Rehearsal } from "../in-memory/rehearsal.ts";
import { everyFile, type Subject, signalsWithRole } from "../in-memory/subject.ts";
import { UNKNOWN_LENGTH } from "../unknown/symbols.ts";

/** A sender that starts the rehearsed pipeline and waits for it to complete. */
interface Sender {
  name: string;
  patience: number;
}

const senders = new WeakMap<Subject, Sender[]>();

function sendersOf(subject: Subject): Sender[] {
  const known = senders.get(subject);
  if (known) return known;
  const startsOn = signalsWithRole(subject.file, subject.registry, "start", "session");
  const found = [...everyFile(subject)].flatMap(([pipeline, { nodes }]) =>
    nodes.flatMap((node) => {
      const { signal, waitForCompletion, waitTimeout } = node.config ?? {};
      const definition = subject.registry.get(node.type);
      if (definition?.does !== "emit" || waitForCompletion !== true || !startsOn.includes(String(signal))) return [];
      // Working time has no fixed length, and does not pass.
      const { data } = durationSchema.safeParse(waitTimeout ?? definition.fields.waitTimeout?.fallback);
      return data ? { name: `"${node.label?.trim() || node.id}" in ${pipeline}`, patience: toMilliseconds(data) } : [];
    }),
  );
  senders.set(subject, found);
  return found;
}

/** Whether the timer on `clock`, which was just set, runs past the one on `limit` if the path was slow. */
function outlastsIfLate({ zone, trail }: Position, clock: number, limit: number): boolean {
  // After something with no bound of its own, such as a handler's signal, any wait could. That is what a timeout is for.
  if (zone.most(0, limit) >= -1) return false;
  const overrun = zone.most(clock, limit);
  if (overrun < 0) return false;
  // The time that is allowed for an outside call is far more than most can take, so it does not count.
  const calls = trailsTo(trail).filter(({ transition }) => transition.events.at(-1)?.kind === "call");
  return overrun >= calls.length * LONGEST_CALL;
}

/**
 * The waits that were just opened and may not run their course, because their run's timeout, or that of a sender which
 * waits for their run, can come first. In a cycle that is how the last round ends: `excuse` names the timer whose firing
 * on any path shows so.
 */
export function outlastingWaits(
  rehearsal: Rehearsal,
  position: Position,
): (Fact & { excuse?: string; ifLate: boolean })[] {
  const { state, zone, running, depth } = position;
  const timers = state.timers.map((timer, index) => ({ ...timer, ...(running[index] as Position["running"][number]) }));
  const awaiting = state.waits.filter(({ awaitedRunId, pipeline, node }) => {
    return awaitedRunId !== undefined && rehearsal.outline(pipeline).definition(node).waitsFor !== "first";
  });
  const hasLimits =
    awaiting.length > 0 || timers.some(({ kind }) => kind === "run") || sendersOf(rehearsal.subject).length > 0;
  const fresh = hasLimits ? timers.filter((one) => one.depth === depth && ["wait", "delay"].includes(one.kind)) : [];
  const distinct = new Map(fresh.map((timer) => [`${timer.pipeline} ${timer.node} ${timer.clock}`, timer]));
  return [...distinct.values()].flatMap(({ runId, pipeline, node, clock, length }) => {
    if (length === UNKNOWN_LENGTH || node === null) return [];
    const waitersOf = (run: string) => awaiting.filter(({ awaitedRunId }) => awaitedRunId === run);
    const runs = closure([runId], (run) => waitersOf(run).map(({ id }) => ownerOf(id)));
    const limits = new Set([...runs].flatMap((run) => [run, ...waitersOf(run).map(({ id }) => parkOfWait(id))]));
    const over = timers.filter(({ id }) => limits.has(id));
    const certain = over.find((other) => zone.most(other.clock, clock) <= 0);
    const limit = certain ?? over.find((other) => outlastsIfLate(position, clock, other.clock));
    const ifLate = limit !== certain;
    const sender =
      runId === state.runId ? sendersOf(rehearsal.subject).find(({ patience }) => patience <= length) : undefined;
    let cause: string;
    if (limit?.kind === "run") {
      const run = limit.runId === runId ? "its run" : `the run of ${limit.pipeline} that waits for it`;
      cause = `${run} times out ${lengthInWords(limit.length)} after it starts`;
    } else if (limit) {
      cause = `its sender, ${rehearsal.outline(limit.pipeline).quoted(limit.node ?? "")} in ${limit.pipeline}, gives up after ${lengthInWords(limit.length)}`;
    } else if (sender) cause = `its sender, ${sender.name}, gives up after ${lengthInWords(sender.patience)}`;
    else return [];
    const name =
      rehearsal.outline(pipeline).quoted(node) + (pipeline === rehearsal.subject.id ? "" : ` in ${pipeline}`);
    const message = `${name} waits up to ${lengthInWords(length)}, but can be cut off sooner${ifLate ? " if it opens late" : ""}: ${cause}. Shorten the wait, or allow more time.`;
    const excuse = limit && rehearsal.outline(pipeline).isOnCycle(node) ? `${pipeline} ${node}` : undefined;
    return { code: "wait-outlasts-timeout" as const, pipeline, node, message, excuse, ifLate };
  });
}
