import { type Declarations, type Json, METADATA_MODEL, type PipelineFile } from "@signalbox/model";
import { mutualWaits } from "../findings/mutual-wait.ts";
import { partlyUndone } from "../findings/partly-undone.ts";
import { unreachableNodes } from "../findings/unreachable-node.ts";
import { calendarsInPlay } from "../in-memory/calendars.ts";
import { Rehearsal } from "../in-memory/rehearsal.ts";
import { ANY_PIPELINE, declarationsOf, filesInPlay, type Subject, signalsWithRole } from "../in-memory/subject.ts";
import { symbol } from "../unknown/symbols.ts";
import { Observer } from "./observer.ts";
import { Outside } from "./outside.ts";
import { eventsOf } from "./position.ts";
import type { Exploration, Finding, Outcome } from "./results.ts";
import { Search } from "./search.ts";
import { StateGraph } from "./state-graph.ts";
import { describeEnding, describeEvents } from "./words.ts";

export const USUAL_EFFORT = 20_000;
/** The rest goes into following some paths to their ends, which a very wide search would never come to. */
const SHARE_FOR_SHORTEST_FIRST = 0.95;
const EFFORT_BETWEEN_REPORTS = 100;

export interface Progress {
  states: number;
  outcomes: number;
}

export interface ExploreOptions {
  /** What the run starts with. Without it, the payload is unknown. */
  payload?: Json;
  /** About how many transitions to try. It counts work and not time, so the result is the same on any machine. */
  effort?: number;
  /** Is awaited now and then. Once it gives false, the exploration ends with what it has. */
  onProgress?(progress: Progress): boolean | Promise<boolean>;
}

/** Symbols are text, whatever they stand for, so the engine must not hold them to a type. */
const lenient = ({ signals, models }: Declarations): Declarations => ({
  signals: new Map([...signals].map(([name, signal]) => [name, { ...signal, strict: false }])),
  models: new Map([...models].map(([name, model]) => [name, name === METADATA_MODEL ? { schema: {} } : model])),
});

/** Finds the ways in which a run of the subject's pipeline can end. Throws a Fault if a pipeline has problems. */
export async function explore(subject: Subject, options: ExploreOptions = {}): Promise<Exploration> {
  const fromOutside = new Set(signalsWithRole(subject.file, subject.registry, "start", "session"));
  for (;;) {
    const { exploration, unmatched } = await exploreOnce(subject, fromOutside, options);
    if (unmatched.length === 0) return exploration;
    for (const signal of unmatched) fromOutside.add(signal);
  }
}

async function exploreOnce(subject: Subject, fromOutside: ReadonlySet<string>, options: ExploreOptions) {
  const { payload, effort = USUAL_EFFORT, onProgress } = options;
  const declarations = declarationsOf(subject);
  const files = [...filesInPlay(subject).values()];
  const withRole = (...roles: string[]) => files.flatMap((file) => signalsWithRole(file, subject.registry, ...roles));
  const [emitted, awaited] = [withRole("emit"), withRole("wait", "catch", "handle")];
  const heard = new Set([...awaited, ...withRole("start", "session")]);
  const observer = new Observer(declarations, heard, subject);
  const rehearsal = await Rehearsal.open(subject, {
    adaptNode: observer.adapt,
    // States can only be compared if the same step gives the same.
    random: () => 0.5,
    link: symbol("link"),
    calendars: calendarsInPlay(subject),
    declarations: lenient(declarations),
  });
  if (files.some(({ settings }) => settings?.timeout?.calendar ?? settings?.budget?.calendar))
    observer.leaveOut("A pipeline's limit in working time was counted only from a start on Tuesday, 1 January 2030.");
  const internal = new Set(emitted.filter((signal) => awaited.includes(signal) && !fromOutside.has(signal)));

  let stopped = false;
  let reportedAt = 0;
  async function mayGoOn(): Promise<boolean> {
    if (onProgress && !stopped && graph.effort - reportedAt >= EFFORT_BETWEEN_REPORTS) {
      reportedAt = graph.effort;
      stopped = !(await onProgress({ states: graph.size, outcomes: search.endings.size }));
    }
    return !stopped && graph.effort < effort;
  }
  const graph = new StateGraph(
    rehearsal,
    observer,
    new Outside(rehearsal, declarations, observer, internal),
    payload,
    mayGoOn,
  );
  const search = new Search(rehearsal, graph, mayGoOn);
  const finished = await search.run(effort * SHARE_FOR_SHORTEST_FIRST);

  const gaps = [...observer.gaps];
  if (!finished) gaps.unshift(stopped ? "It was stopped." : "There are more paths than it had the effort to try.");
  for (const node of finished ? search.cycles : [])
    gaps.push(`"${node}" can come round again and again, and not every round was tried.`);
  const complete = gaps.length === 0;
  const outcomes = outcomesOf(rehearsal, search);
  const exploration: Exploration = {
    outcomes,
    findings: findingsOf(rehearsal, search, outcomes, complete && payload === undefined),
    complete,
    gaps,
    cutShort: finished ? null : stopped ? "stopped" : "effort",
    assumptions: [
      ...[...internal].map((signal) => `Only the pipelines given send ${signal}.`),
      ...awaitedByNobody(files, heard).map(
        (signal) => `No pipeline starts on ${signal}, since none that does was given.`,
      ),
      ...[...rehearsal.standIns].map(
        (id) =>
          `${id === ANY_PIPELINE ? "A pipeline that is chosen by unknown data" : `"${id}", which was not given,`} can take any time, and complete or fail.`,
      ),
    ],
    states: graph.size,
    samples: observer.book.samples,
  };
  // A wait for a key that the pipelines never emit with must be meant for someone else's signal.
  const unmatched = [...internal].filter((signal) => {
    const keys = graph.traffic.get(signal);
    const anyKey = withRole("session").length > 0;
    return keys?.emitted.size && [...keys.awaited].some((key) => !keys.emitted.has(key) && !(anyKey && key === null));
  });
  return { exploration, unmatched: stopped ? [] : unmatched };
}

/** The signals whose senders wait for completion, and so would go another way if they started a run. */
function awaitedByNobody(files: PipelineFile[], heard: ReadonlySet<string>): string[] {
  const senders = files.flatMap(({ nodes }) => nodes.filter(({ config }) => config?.waitForCompletion === true));
  return [...new Set(senders.map(({ config }) => String(config?.signal)))].filter((signal) => !heard.has(signal));
}

function outcomesOf(rehearsal: Rehearsal, { endings }: Search): Outcome[] {
  return [...endings.values()]
    .sort((a, b) => a.cost - b.cost)
    .map(({ what, trail }) => {
      const events = eventsOf(trail);
      return { summary: `${describeEvents(events)} → ${describeEnding(rehearsal, what)}`, ...what, events };
    });
}

function findingsOf(rehearsal: Rehearsal, search: Search, outcomes: Outcome[], everyPathTried: boolean): Finding[] {
  const shown = [...search.facts.values()].flatMap(({ what: { lost, excuse, ...fact }, trail }) => {
    if (excuse !== undefined && search.fired.has(excuse)) return [];
    const events = eventsOf(trail);
    if (lost) events.splice(-1, 0, { ...lost, at: events.at(-2)?.at ?? 0 });
    return [{ ...fact, events }];
  });
  const mutual = mutualWaits(rehearsal.subject).map((fact) => ({
    ...fact,
    events: eventsOf(search.reached.get(fact.node)?.trail),
  }));
  // What lies behind a wait that cannot end is unreachable for the reason that is already given.
  const unreachable = unreachableNodes(
    rehearsal,
    new Set(search.reached.keys()),
    everyPathTried && mutual.length === 0,
  );
  const all = [
    ...shown,
    ...mutual,
    ...partlyUndone(rehearsal, outcomes),
    ...unreachable.map((fact) => ({ ...fact, events: [] })),
  ];
  return all.map((finding) => ({ ...finding, summary: describeEvents(finding.events) }));
}
