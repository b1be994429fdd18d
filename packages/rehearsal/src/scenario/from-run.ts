import { asObject, Fault, type JournalEntry, type JsonObject, type Run } from "@signalbox/model";
import { toDuration } from "../explore/words.ts";
import type { Cast } from "../stage/cast.ts";
import { definitionOf, Outline } from "../stage/outline.ts";
import type { Action, Mock } from "../stage/steps.ts";
import type { Performance } from "./performance.ts";
import { recordAssuming } from "./record.ts";
import type { Scenario } from "./scenario.ts";

/** What a journal says that the outside did: an action, or letting the time of a node (or of the run) run out. */
type Cue = { at: number } & ({ action: Action; key?: string } | { runsOut: string | null; forced: boolean });

const hasFields = (value: unknown) => Object.keys(asObject(value)).length > 0;

function resultOf({ error, ...outputs }: JsonObject = {}): Mock {
  const { code, message } = asObject(error);
  return {
    ...(hasFields(outputs) && { outputs }),
    ...(error && { error: { code: String(code), message: String(message) } }),
  };
}

function startOf(outline: Outline, run: Run, { node, output = {} }: JournalEntry): Action {
  const { payload, key = null, headers, query } = output;
  const isRead = (field: string) =>
    [...outline.nodes.keys()].some((id) =>
      outline.readsOf(id).some(({ path }) => path[0] === node && path[1] === field),
    );
  return {
    start: {
      ...(outline.entries.length > 1 && { trigger: node as string }),
      ...(key !== null && { key }),
      payload,
      ...(isRead("headers") && { headers: asObject(headers) }),
      ...(isRead("query") && { query: asObject(query) }),
      ...(hasFields(run.metadata) && { metadata: run.metadata }),
    },
  };
}

function cuesOf(outline: Outline, run: Run, journal: readonly JournalEntry[]): Cue[] {
  const first = journal.find(({ kind }) => kind === "step");
  if (!first) throw new Fault("not-repeatable", "This run has taken no step, so there is nothing to test.");
  const began = Date.parse(first.at);
  const trigger = outline.node(first.node as string).config;
  let starter = trigger?.session === true ? trigger.signal : undefined;
  const cues: Cue[] = [{ at: 0, action: startOf(outline, run, first) }];
  const opened = new Set<number | undefined>();
  const called = new Map<unknown, string>();
  for (const entry of journal) {
    const { kind, node: id, park, by, signal = "", key, input, output, pin, status } = entry;
    const at = Date.parse(entry.at) - began;
    const node = id === null ? undefined : outline.node(id);
    const act = (action: Action) => cues.push({ at, action, key });
    if (kind === "wait") opened.add(park);
    if (kind === "retried") throw new Fault("not-repeatable", "This run was retried, which a test cannot repeat.");
    if (kind === "timeout") cues.push({ at, runsOut: id, forced: by !== undefined });
    if (kind === "ended" && status === "timed-out") cues.push({ at, runsOut: null, forced: false });
    if (kind === "ended" && status === "cancelled") act({ cancel: {} });
    if (kind === "event" && signal === starter) starter = undefined;
    else if (kind === "event" && by?.name !== run.runId) {
      const payload = output?.payload;
      if (node?.type === "on-signal") act({ emit: { signal, toRun: true, payload } });
      else if (opened.has(park)) act({ answer: { signal, node: id ?? undefined, payload } });
      else {
        // It was saved before its wait opened, so it must come before whatever opened that.
        const last = cues.pop() as Cue;
        const address = cues.length > 0 ? { toRun: true as const } : {};
        cues.push(
          { at: cues.at(-1)?.at ?? 0, action: { emit: { signal, key, ...address, node: id ?? undefined, payload } } },
          last,
        );
      }
    }
    if (kind !== "step" || !node) continue;
    if (definitionOf(node).callsOutside && park !== undefined) act({ resolve: { node: node.id, ...resultOf(output) } });
    if (node.type === "delay" && journal.every((other) => other.kind !== "timeout" || other.park !== park)) {
      cues.push({ at, runsOut: id, forced: false });
    }
    if (node.type === "call-pipeline") {
      called.set(node.id, String(input?.pipeline));
      const result =
        pin === "error" ? resultOf({ error: output?.error ?? null }) : { outputs: { output: output?.output ?? null } };
      if (park !== undefined) act({ resolve: { node: String(input?.pipeline), ...result } });
    }
    const outcome = asObject(node.type === "wait-for-any" ? output?.outcome : undefined);
    const [child] = [...called.values()].slice(-1);
    if (child && hasFields(outcome))
      act({ resolve: { node: child, ...resultOf({ output: outcome.output ?? null, error: outcome.error ?? null }) } });
  }
  return cues;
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
  const cues = cuesOf(new Outline(cast.file), run, journal);
  return recordAssuming(cast, { name, alone: true, actions: (performance) => actionsOf(cues, performance) }, journal);
}
