import { isOwnId } from "@signalbox/engine";
import { type JournalEntry, MILLISECONDS_IN, type Run } from "@signalbox/model";
import type { Reason } from "@signalbox/model/api";
import { listRuns, type RunFilter } from "@signalbox/store";
import { type Inquiry, listenersOf, narrowedFrom } from "./inquiry.ts";
import { type PastWait, waitsAround } from "./wait-history.ts";
import { lapse, onKey, quoted, sentBy } from "./wording.ts";

/* Reasons that lie in the runs which the signal was probably meant for: it came too late, too early, or not to them. */

const RUNS_EACH_SIDE = 3;
const PIPELINES_SEARCHED = 3;

/** The newest runs with the firing's key or, if it has none, of the pipelines that wait for its signal. */
async function likelyRuns({ engine, store, catalog, firing, firedAt }: Inquiry): Promise<Run[]> {
  const waiting = listenersOf(catalog, firing.signal).filter(({ role }) => role === "wait" || role === "catch");
  const pipelines = [...new Set(waiting.map(({ entry }) => entry.id))].slice(0, PIPELINES_SEARCHED);
  const kin: RunFilter[] = firing.key === null ? pipelines.map((pipeline) => ({ pipeline })) : [{ key: firing.key }];
  const later = { from: firedAt + 1, to: firing.key === null ? firedAt + MILLISECONDS_IN.minutes : undefined };
  const filters =
    firing.runId === undefined
      ? kin.flatMap((filter) => [{ to: firedAt + 1 }, later].map((time) => ({ ...filter, ...time })))
      : [{ ids: [firing.runId].filter(isOwnId) }];
  const pages = await Promise.all(filters.map((filter) => listRuns(store, filter, { limit: RUNS_EACH_SIDE })));
  return engine.read.runs(pages.flatMap(({ rows }) => rows));
}

function cameLate(run: Run, node: string, entry: JournalEntry, ago: string): Reason {
  const wait = `The wait ${quoted(node)}`;
  if (entry.kind === "timeout") {
    const how = entry.by ? `was timed out ${sentBy(entry.by)}` : "timed out";
    return { code: "timed-out-earlier", text: `${wait} ${how} ${ago} earlier.` };
  }
  if (entry.kind === "event") {
    const by = entry.by ? `, ${sentBy(entry.by)}` : "";
    return { code: "already-answered", text: `${wait} had already been answered ${ago} earlier${by}.` };
  }
  if (entry.kind === "step")
    return { code: "other-branch-won", text: `${wait} had ended ${ago} earlier, since another of its branches won.` };
  if (entry.at !== run.endedAt)
    return { code: "wait-closed", text: `${wait} had been closed ${ago} earlier, since its run went another way.` };
  const how = run.status === "cancelled" ? "was cancelled" : run.status.replace("-", " ");
  return { code: "run-ended", text: `The run that waited at ${quoted(node)} ${how} ${ago} earlier.` };
}

function cameEarly({ node, catching, openedAt }: PastWait, firedAt: number): Reason {
  const opened = `opened ${lapse(openedAt - firedAt)} later`;
  const text = catching
    ? `The wait ${quoted(node)} ${opened}, and found no saved signal.`
    : `The Wait for Signal ${quoted(node)} ${opened}; a Long Wait would have caught it.`;
  return { code: "opened-later", text };
}

export async function reasonIn(inquiry: Inquiry, run: Run): Promise<Reason | undefined> {
  const { firing, firedAt } = inquiry;
  const { before, after, taken } = await waitsAround(inquiry, run);
  if (taken) {
    return { code: "taken-later", text: `A run took the saved signal ${lapse(Date.parse(taken.at) - firedAt)} later.` };
  }
  const endedAt = before?.end?.at ?? Number.POSITIVE_INFINITY;
  const wait = endedAt <= firedAt ? (after ?? before) : (before ?? after);
  if (!wait) {
    const other = run.waits.find(
      ({ kind, key, answerWith }) => kind === "signal" && key === firing.key && answerWith !== firing.signal,
    );
    if (!other?.answerWith || (firing.key === null && firing.runId === undefined)) return undefined;
    const text = `A run waits ${onKey(firing.key)} for ${quoted(other.answerWith)}, but the signal was ${quoted(firing.signal)}.`;
    return { code: "other-signal", text };
  }
  const narrowed = narrowedFrom(firing, { ...run, node: wait.node });
  const waits = `waited at ${quoted(wait.node)} in ${quoted(run.pipeline)}`;
  if (run.test && firing.runId === undefined) {
    return { code: "test-run", text: `A test run ${waits}. It gets only what is sent to it by its id.` };
  }
  if (narrowed) return { code: "narrowed", text: `A run ${waits}, but the emit was only for ${narrowed}.` };
  if (wait.end && wait.end.at <= firedAt) return cameLate(run, wait.node, wait.end.entry, lapse(firedAt - wait.end.at));
  // A run that was past its own timeout could take nothing, though its end was recorded later.
  if (wait.openedAt < firedAt) return wait.end && cameLate(run, wait.node, wait.end.entry, lapse(0));
  return cameEarly(wait, firedAt);
}

export async function timingReasons(inquiry: Inquiry): Promise<Reason[]> {
  const reasons: Reason[] = [];
  for (const run of await likelyRuns(inquiry)) {
    const reason = await reasonIn(inquiry, run);
    if (reason) reasons.push({ ...reason, runId: run.runId });
  }
  return reasons;
}
