import type { JournalEntry, Run } from "@signalbox/model";
import { toDuration } from "../explore/words.ts";
import type { Cast } from "../stage/cast.ts";
import { Outline } from "../stage/outline.ts";
import type { Action } from "../stage/steps.ts";
import { type Cue, cuesOf, resultOf } from "./cues.ts";
import type { Performance } from "./performance.ts";
import { recordAssuming } from "./record.ts";
import type { Scenario } from "./scenario.ts";

/** With no other pipeline there, an emit has no receivers. Where that would show, it gets the result that it had. */
function emitMocks(outline: Outline, journal: readonly JournalEntry[]): Scenario["mocks"] {
  const read = new Set([...outline.nodes.keys()].flatMap((id) => outline.readsOf(id).map(({ path }) => path[0])));
  const mocks = journal.flatMap(({ kind, node, pin, output }) => {
    if (kind !== "step" || node === null || outline.node(node).type !== "emit-signal") return [];
    return pin === "error" || read.has(node) ? [[node, resultOf(output)] as const] : [];
  });
  return mocks.length > 0 ? Object.fromEntries(mocks) : undefined;
}

function* actionsOf(cues: Cue[], { stage }: Performance): Generator<Action> {
  const began = stage.store.now;
  for (const cue of cues) {
    const { now } = stage.store;
    const timed = stage.rows("waits").flatMap(({ id, dueAt }) => (dueAt === null ? [] : { id, dueAt }));
    if ("action" in cue) {
      // Real times are never exact: it keeps to whole seconds, and stops short of a deadline that the run had not met.
      const dueAt = Math.min(...timed.map((wait) => wait.dueAt), stage.runRow()?.dueAt ?? Number.POSITIVE_INFINITY);
      const seconds = Math.floor((Math.min(began + cue.at, dueAt - 1) - now) / 1000);
      if (seconds > 0) yield { advance: toDuration(seconds * 1000) };
      const { answer } = cue.action;
      const fitting = stage
        .waits()
        .filter(({ name, answerWith }) => name === answer?.node && answerWith === answer.signal);
      const index = fitting.findIndex(({ key }) => key === cue.key);
      yield answer && index > 0 ? { answer: { ...answer, index } } : cue.action;
    } else if (cue.forced) yield { timeOut: { node: cue.runsOut as string } };
    else {
      const deadline = stage.waits().find(({ name }) => name === cue.runsOut)?.deadline;
      const dueAt = cue.runsOut === null ? stage.runRow()?.dueAt : deadline && Date.parse(deadline);
      // One that fired together with the last has already had its turn.
      if (dueAt && dueAt <= began + cue.at + 1000) yield { advance: toDuration(dueAt - now) };
    }
  }
}

/** Makes a test that repeats a real run, with the other pipelines and the outside played from its journal. */
export async function scenarioFromRun(cast: Cast, name: string, run: Run, journal: JournalEntry[]): Promise<Scenario> {
  const outline = new Outline(cast.file);
  const [cues, mocks] = [cuesOf(outline, run, journal), emitMocks(outline, journal)];
  return recordAssuming(
    cast,
    { name, alone: true, mocks, actions: (performance) => actionsOf(cues, performance) },
    journal,
  );
}
