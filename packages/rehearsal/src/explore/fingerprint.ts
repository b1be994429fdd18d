import {
  type BodyRow,
  type Branch,
  type Frame,
  type Park,
  type Place,
  type RunBody,
  type RunRow,
  savedBody,
} from "@signalbox/engine";
import { asObject, type Duration, isLive, ownField, toMilliseconds } from "@signalbox/model";
import type { Outline } from "../in-memory/outline.ts";
import { type FoundPark, framesOf, parksIn } from "../in-memory/parks.ts";
import type { Rehearsal } from "../in-memory/rehearsal.ts";
import { calledBy } from "../in-memory/subject.ts";
import { liveData, livePart } from "./live-data.ts";
import type { Timer } from "./timers.ts";

/** The engine's ids end in a mark that it draws at random. With this as every random number, that is "zzzz". */
export const CONSTANT_RANDOM = 1 - 2 ** -32;
export const ENGINE_IDS = /[\da-z]{12}zzzz/g;

/** No try of an outside call takes longer, unless its own timeout says so. */
export const LONGEST_CALL = 5 * 60_000;

export interface Fingerprint {
  /** The same for two states if the same events lead to the same ends from both. */
  text: string;
  /** In the same order for all states with this text. */
  timers: Timer[];
  /** The ids that still matter. */
  ids: ReadonlySet<string>;
}

const rivalries = new WeakMap<Outline, Set<string>>();

/** The nodes whose parks are served oldest first among those of other nodes: Joins, and waits for the same thing. */
function rivals(outline: Outline): Set<string> {
  const known = rivalries.get(outline);
  if (known) return known;
  const waits = outline.uses.filter(({ role }) => role === "wait" || role === "catch");
  const shared = waits.filter((one) => waits.some(({ node, signal }) => node !== one.node && signal === one.signal));
  const others = outline.file.nodes.filter(({ id }) => {
    const { does, waitsFor, calledPipelines } = outline.definition(id);
    return does === "join" || waitsFor === "first" || calledPipelines;
  });
  const found = new Set([...shared.map(({ node }) => node), ...others.map(({ id }) => id)]);
  rivalries.set(outline, found);
  return found;
}

function timerOf(rehearsal: Rehearsal, { id: runId, pipeline }: RunRow, { id, park }: FoundPark): Timer[] {
  const place = { id, runId, pipeline, node: park.node };
  if (park.settled) return [];
  if (park.kind === "wait" && park.deadline !== null) {
    return [{ ...place, kind: park.size > 0 ? "wait" : "delay", length: park.deadline - rehearsal.store.now }];
  }
  if (park.kind !== "call" || rehearsal.standIns.has(pipeline)) return [];
  const { retry, timeout } = park.input[0];
  // A server can ask for a retry at any later time.
  if ((asObject(retry).attempts ?? 1) !== 1) return [];
  const length = Math.max(LONGEST_CALL, timeout ? toMilliseconds(timeout as unknown as Duration) : 0);
  return [{ ...place, kind: "call", length }];
}

/** A live run without what cannot change its future: counters, the numbers of its parks, outputs that nothing reads. */
function describeRun(rehearsal: Rehearsal, row: RunRow, timers: Timer[]): unknown {
  const { state, frames } = framesOf(rehearsal.store, row);
  const { id: runId, pipeline } = row;
  const { now } = rehearsal.store;
  const outline = rehearsal.outline(pipeline);
  const rank = ({ park }: FoundPark) => (rivals(outline).has(park.node) ? "" : park.node);
  const parks = parksIn(runId, frames.values()).sort((a, b) => (rank(a) < rank(b) ? -1 : Number(rank(a) > rank(b))));
  const numbers = new Map(parks.map(({ number }, index) => [number, index]));

  const own = { runId, pipeline, node: null };
  if (state.deadline !== undefined) timers.push({ ...own, id: runId, kind: "run", length: state.deadline - now });
  const hasBudget = state.budget !== undefined && state.budget >= now;
  if (hasBudget) timers.push({ ...own, id: `${runId}-budget`, kind: "budget", length: Number(state.budget) - now + 1 });
  for (const found of parks) timers.push(...timerOf(rehearsal, row, found));

  const inLine =
    state.finishing && "branch" in state.finishing ? [state.finishing.branch, ...state.ready] : state.ready;
  const nodesInLine = inLine.flatMap((branch) => (branch.at === "node" ? branch.node : []));
  const live = liveData(
    outline,
    parks.map(({ park }) => park.node),
    nodesInLine,
  );

  const frameName = (frame: Frame | undefined) => frame?.loop && [numbers.get(frame.loop.park), frame.loop.path];
  const owners = (under: Place["under"]) => under?.map((one) => (typeof one === "string" ? one : numbers.get(one)));
  const gathered = (id: string, park: Park) => {
    const tray = park.kind === "wait" ? park.arrivals : park.kind === "loop" ? park.results : undefined;
    const sealed = tray?.sealed ? rehearsal.rows("blobs").filter((blob) => blob.id.startsWith(`${id}-`)) : [];
    return [sealed.map(({ body }) => body), tray?.items.toSorted(([a], [b]) => a - b)];
  };
  const describeBranch = (branch: Branch) => ({
    ...branch,
    frame: frameName(frames.get(branch.frame ?? "")),
    under: owners(branch.under),
    park: "park" in branch && numbers.get(branch.park),
  });
  const { key, metadata }: RunBody = JSON.parse(row.body);
  return [
    [
      runId,
      runId === rehearsal.runId,
      pipeline,
      row.status,
      key,
      metadata,
      { ...state.lineage, root: undefined },
      state.session,
    ],
    [state.budget === undefined, hasBudget, state.pausedAt === undefined, livePart(state.vars, live.get("vars"))],
    [inLine.map(describeBranch), state.finishing && { ...state.finishing, branch: undefined }],
    Object.values(state.handlers ?? {}).map(({ hasWork, current, watchers = [] }) => [
      [hasWork, current],
      watchers.map(({ saved, park }) => [saved, numbers.get(park)]),
    ]),
    parks.map(({ id, park, frame }) => [
      { ...park, under: owners(park.under), arrivals: undefined, results: undefined },
      frameName(frame),
      gathered(id, park),
    ]),
    [...frames.values()].map((frame) => [
      frameName(frame),
      [...live].map(([name, fields]) => livePart(ownField(frame.outputs, name), fields)),
    ]),
  ];
}

/** The pipelines whose runs have no effect on any other run but through how they end. */
export function quietPipelines({ outlines }: Rehearsal): Set<string> {
  const emitted = [...outlines.values()].flatMap((outline) => outline.signalsWithRole("emit"));
  const isQuiet = (outline: Outline) =>
    !outline.file.settings?.concurrency &&
    calledBy(outline.file, outline.registry).length + outline.signalsWithRole("emit", "session").length === 0 &&
    !outline.signalsWithRole("wait", "catch", "handle").some((signal) => emitted.includes(signal));
  return new Set([...outlines].flatMap(([id, outline]) => (isQuiet(outline) ? id : [])));
}

/**
 * Describes the rehearsal's state, with its ids numbered in the order in which they come up. A run of a `quiet` pipeline
 * is part of it only while something knows its id.
 */
export function fingerprint(
  rehearsal: Rehearsal,
  quiet: ReadonlySet<string>,
  remembered: readonly string[],
): Fingerprint {
  const timers: Timer[] = [];
  const runs = rehearsal.rows("runs");
  const matters = ({ id, pipeline, status }: RunRow) =>
    isLive(status) && (id === rehearsal.runId || !quiet.has(pipeline));
  const live = runs.filter(matters).map((row) => describeRun(rehearsal, row, timers));
  const past: [at: number, id: string][] = [];
  const saved = rehearsal.rows("saved").map((row) => {
    const { at, by: _by, origin, ...body } = savedBody(row);
    const { id, box, dueAt } = row;
    past.push([at, id]);
    const place = { id, runId: "", pipeline: body.pipeline, node: body.signal };
    if (dueAt !== null) timers.push({ ...place, kind: "saved", length: dueAt - rehearsal.store.now });
    return [id, box, dueAt, body, origin?.metadata];
  });

  const ids = new Map<string, number>();
  const numberOf = (id: string) => ids.get(id) ?? ids.set(id, ids.size).size - 1;
  const numbered = (text: string) => text.replace(ENGINE_IDS, (id) => `@${numberOf(id)}`);
  const marks = rehearsal.rows("marks").map(({ id, body }) => [id, id.startsWith("emit") || body]);
  const parts = [numbered(JSON.stringify([live, saved, marks, remembered]))];
  // What an id stands for counts too, and may bring up further ids: a large value, or a run.
  const blobs = new Map(
    (rehearsal.rows("blobs") as BodyRow[]).map(({ id, body }) => [id.slice(id.indexOf("-") + 1), body]),
  );
  for (const [id, number] of ids) {
    const run = rehearsal.runRow(id);
    if (blobs.has(id)) parts.push(`${number} ${numbered(blobs.get(id) as string)}`);
    if (!run || matters(run)) continue;
    if (isLive(run.status)) {
      parts.push(numbered(JSON.stringify(describeRun(rehearsal, run, timers))));
      continue;
    }
    const { output, error }: RunBody = JSON.parse(run.body);
    parts.push(numbered(JSON.stringify([id, run.pipeline, run.status, output, error])));
    past.push([run.endedAt as number, id]);
  }
  parts.push(
    past
      .sort(([a], [b]) => a - b)
      .map(([, id]) => numberOf(id))
      .join(),
  );
  return { text: parts.join("\n"), timers, ids: new Set(ids.keys()) };
}
