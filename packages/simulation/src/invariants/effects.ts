import { isDeepStrictEqual } from "node:util";
import { firingView, type RunRow } from "@signalbox/engine";
import type { Firing, JournalEntry, JsonObject } from "@signalbox/model";
import type { SavedRecord, Sent } from "../ledger.ts";
import type { Situation } from "../situation.ts";
import { insist } from "./broken.ts";
import type { Journals } from "./journals.ts";
import { batchOf } from "./pace.ts";

/* Every acknowledged command took effect once, one without a reply at most once, and a loser not at all. */

interface Trace {
  run: RunRow;
  entry: JournalEntry;
}

function grouped<Item>(items: Item[], nameOf: (item: Item) => string | undefined): (name: string) => Item[] {
  const groups = new Map<string | undefined, Item[]>();
  for (const item of items) {
    const name = nameOf(item);
    if (!groups.get(name)?.push(item)) groups.set(name, [item]);
  }
  return (name) => groups.get(name) ?? [];
}

function gather({ disk, ledger, world }: Situation, journals: Journals) {
  const traces = [...journals.values()].flatMap(({ run, entries }) => entries.map((entry) => ({ run, entry })));
  const ofKind = grouped(traces, ({ entry }) => entry.kind);
  const firings = disk.rows("firings").map(firingView);
  const real = firings.filter(({ outcome }) => outcome !== "duplicate");
  const dropped = ofKind("dropped").flatMap(({ entry }) => entry.output?.signals as { id: string }[]);
  const batched = new Set([...journals.values()].flatMap(({ entries }) => batchOf(entries)));
  const saved = [...ledger.saved.values()];
  const tracesBy = grouped(traces, ({ entry }) => entry.by?.name);
  const eventsOf = grouped(ofKind("event"), ({ entry }) => entry.signalId);
  const droppedOf = grouped(dropped, ({ id }) => id);
  const isHandled = ({ run, entry }: Trace) => world.typeOf(run, entry.node) === "on-signal";
  return {
    firings: real,
    saved,
    tracesBy,
    eventsOf,
    isHandled,
    droppedFrom: (runId: string) => ofKind("dropped").some(({ run }) => run.id === runId),
    firingsOf: grouped(real, ({ id }) => id),
    firingsBy: grouped(firings, ({ by }) => by.name),
    savedOf: grouped(saved, ({ id }) => id),
    savedBy: grouped(saved, ({ by }) => by.name),
    /** Whether a journal shows that a run of the pipeline took the signal, dropped it or was started by it. */
    wasUsed: ({ id, by, signal }: Pick<SavedRecord, "id" | "by" | "signal">, pipeline?: string) =>
      droppedOf(id).length > 0 ||
      batched.has(id) ||
      [
        ...eventsOf(id),
        ...tracesBy(by.name ?? "").filter(({ entry }) => entry.kind === "started" && entry.signal === signal),
      ].some(({ run }) => run.pipeline === (pipeline ?? run.pipeline)),
  };
}
type Facts = ReturnType<typeof gather>;

export function checkEffects(history: Situation, journals: Journals): void {
  const facts = gather(history, journals);
  for (const firing of facts.firings) checkFiring(facts, journals, firing);
  for (const saved of facts.saved) {
    const { row, removedAt } = saved;
    const mayGo = history.ledger.deleted.has(row.id) || (row.dueAt !== null && row.dueAt <= (removedAt ?? 0));
    const isAccountedFor = removedAt === undefined || mayGo || facts.wasUsed(saved, saved.pipeline);
    insist(isAccountedFor, "a saved signal is taken, expires or is listed as dropped", () => saved);
  }
  for (const sent of history.ledger.sent) {
    if (sent.kind === "emit") checkEmits(facts, sent);
    else if (sent.kind === "answer") checkAnswer(facts, sent);
    else checkOrder(facts, journals, sent);
  }
  for (const { run, entries } of journals.values()) {
    if (run.status !== "completed") continue;
    const isEmit = ({ kind, node }: JournalEntry) =>
      (kind === "step" || kind === "closed") && history.world.typeOf(run, node) === "emit-signal";
    const steps = entries.filter(isEmit);
    const firings = facts.firingsBy(run.id);
    const least = steps.filter(({ pin }) => pin === "out").length;
    insist(least <= firings.length && firings.length <= steps.length, "a step emits once", () => [run, firings]);
  }
}

function checkFiring(facts: Facts, journals: Journals, firing: Firing): void {
  const { id, reached, started, outcome } = firing;
  const events = facts.eventsOf(id);
  const saved = facts.savedOf(id);
  const evidence = () => ({ firing, events: events.map(({ run, entry }) => [run.id, entry]), saved });
  const wasQueued = saved.some(({ row }) => row.dueAt === null);
  for (const runId of reached) {
    const journal = journals.get(runId);
    const isResumed = journal?.entries.some(({ kind, message }) => kind === "event" && message);
    const gotIt = events.some(({ run }) => run.id === runId) || wasQueued || facts.wasUsed(firing);
    insist(gotIt || isResumed, "a run that an emit reached has it in its journal", evidence);
  }
  insist(
    started.every((runId) => journals.has(runId)),
    "the runs that an emit started exist",
    evidence,
  );
  if (outcome === "saved") insist(saved.length > 0 || facts.wasUsed(firing), "a saved signal is not lost", evidence);
  if (outcome === "no-listener") insist(events.length + saved.length === 0, "an unheard emit leaves nothing", evidence);
  const handled = events.filter(facts.isHandled).map(({ run }) => run.pipeline);
  insist(new Set(handled).size === handled.length, "a signal is handled once", evidence);
}

function checkEmits(facts: Facts, sent: Sent & { kind: "emit" }): void {
  const counts = sent.emits.map(({ id }) => facts.firingsOf(id).length);
  const expected = sent.fate === "acknowledged" ? 1 : Math.min(counts[0] as number, 1);
  insist(
    counts.every((count) => count === expected),
    "a list of emits takes effect once, all or nothing",
    () => sent,
  );
  const starts = facts.tracesBy(sent.by.name).filter(({ entry }) => entry.kind === "started");
  for (const { run } of starts) {
    const count = starts.filter((other) => other.run.pipeline === run.pipeline).length;
    insist(count <= sent.emits.length, "a signal starts a pipeline once", () => [sent, run]);
  }
  for (const { id, payload, cleanup = true } of sent.emits) {
    const events = facts.eventsOf(id);
    const evidence = () => [sent, events.map(({ run, entry }) => [run.id, entry])];
    insist(
      events.every(({ entry }) => isDeepStrictEqual(entry.output?.payload, payload)),
      "a payload comes whole",
      evidence,
    );
    const reached = facts.firingsOf(id)[0]?.reached;
    const later = events.filter(({ run }) => !reached?.includes(run.id)).map(({ run }) => run.pipeline);
    insist(!cleanup || new Set(later).size === later.length, "a saved signal is taken once", evidence);
    for (const [pipeline, isExpected] of sent.savedFor ?? []) {
      const isSaved = later.includes(pipeline) || facts.savedOf(id).some((saved) => saved.pipeline === pipeline);
      insist(isSaved === isExpected, "an emit is saved for just the pipelines that it missed", () => [
        pipeline,
        evidence(),
      ]);
    }
  }
}

function checkAnswer(facts: Facts, sent: Sent & { kind: "answer" }): void {
  const { name } = sent.by;
  const traces = facts.tracesBy(name);
  const taken = traces.filter(({ entry }) => entry.kind === "event" && entry.signalId);
  const left = traces.length + facts.savedBy(name).length;
  const evidence = () => [sent, traces.map(({ entry }) => entry)];
  insist(facts.firingsBy(name).length === 0, "an answer has no firing", evidence);
  insist(taken.length <= 1, "an answer is taken once", evidence);
  insist(
    taken.every(({ entry }) => isDeepStrictEqual(entry.output?.payload, sent.payload)),
    "a payload comes whole",
    evidence,
  );
  if (sent.delivered === false || sent.fate === "refused") insist(left === 0, "a loser leaves nothing", evidence);
  // A handler's signal may be dropped by a cancel in the very batch that brought it.
  if (sent.delivered)
    insist(left > 0 || facts.droppedFrom(sent.runId), "a delivered answer is in the journal", evidence);
}

function checkOrder(facts: Facts, journals: Journals, sent: Exclude<Sent, { kind: "emit" | "answer" }>): void {
  // A run that undoes names who stopped it when it begins to, and again at its end.
  const traces = facts.tracesBy(sent.by.name).filter(({ entry }) => entry.kind !== "undoing");
  // A cancel of a run that has ended is acknowledged too.
  const least = Number(sent.fate === "acknowledged" && sent.kind !== "cancel");
  const most = Number(sent.fate !== "refused");
  const evidence = () => [sent, traces.map(({ run }) => run.id)];
  insist(least <= traces.length && traces.length <= most, `a ${sent.kind} takes effect once`, evidence);
  if (sent.kind !== "start") return;
  for (const runId of sent.runIds) {
    insist(runId === traces[0]?.run.id, "a start takes effect once", evidence);
    const first: JsonObject | undefined = journals.get(runId)?.entries.find(({ node }) => node === "start")?.output;
    insist(!first || isDeepStrictEqual(first.payload, sent.payload), "a payload comes whole", evidence);
  }
}
