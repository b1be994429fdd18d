/* For a rehearsal, which compares the states of a store in memory and fires timers out of turn. */
import { type Json, type JsonObject, ownField } from "@signalbox/model";
import { savedBody } from "../signals/saved.ts";
import { undoPrefix } from "../state/effects.ts";
import type { Branch, CallPark, Effect, Packed, Park, RunBody, StoredFrame, Within } from "../state/formats.ts";
import { readFrame, readState } from "../state/upgrade.ts";
import { assemble, baseOf, patchesPrefix, unpackWith } from "../state/values.ts";
import { type Gathering, workIn } from "../state/work.ts";
import type { MemoryStore } from "../storage/memory-store.ts";
import type { BodyRow, OwnerRow, RunRow, SavedRow, WorkRow } from "../storage/tables.ts";
import { parkId } from "../waits/parks.ts";

/** Where a branch stands still. */
export interface ParkView {
  /** The ids of its waits, its call and its iterations begin with this. */
  id: string;
  node: string;
  kind: Park["kind"] | "delay";
  /** It is a call that waits for a worker. */
  isJob?: boolean;
  settled: boolean;
  deadline: number | null;
  /** Of a wait for people, if it has one to come before its deadline. `after` counts from the one before. */
  reminder?: { number: number; after: number };
  /** The small fields of its node's evaluated config. */
  input: JsonObject;
  /** Of a turn of an Agent: what its model is sent. */
  turn?(): JsonObject;
  /** Of a park in one of an Agent's tool calls: the name by which its model called the tool. */
  tool?: string;
}

/** By name in scope, the fields that can still be read; null for all of them. */
export type LiveData = Map<string, string[] | null>;

export interface RunInspection {
  /** Oldest first. */
  parks: ParkView[];
  nodesInLine: string[];
  deadline: number | undefined;
  budget: number | undefined;
  /** The run without what cannot change its future: counters, the numbers of its parks, outputs that nothing reads. */
  describe(parksInOrder: ParkView[], live: LiveData): unknown;
}

function livePart(packed: Packed | undefined, fields: string[] | null | undefined): unknown {
  if (!packed || fields === undefined) return null;
  return fields === null ? packed : fields.map((field) => packed.map((part) => ownField<unknown>(part, field)));
}

/** Its place in the journal, and the park's number in its key, differ between paths that come to the same. */
const withoutCounters = (effect: Effect | undefined) => effect && { ...effect, key: undefined, seq: undefined };

export class Inspection {
  constructor(private readonly store: MemoryStore) {}

  /** Of a live run. */
  run(row: RunRow): RunInspection {
    const state = readState(row);
    const frames = new Map<string, StoredFrame>([["", state.root]]);
    const loops = Object.values(state.root.parks).some(({ kind }) => kind === "loop");
    for (const { id, body } of loops ? this.rowsOf("frames", row.id) : []) frames.set(id, readFrame(body));
    const found = new Map<ParkView, { number: number; park: Park; frame: StoredFrame }>();
    const all = [...frames.values()].flatMap((frame) =>
      Object.entries(frame.parks).map(([number, park]) => ({ number: Number(number), park, frame })),
    );
    for (const one of all.sort((a, b) => a.number - b.number)) {
      const { node, kind, settled = false, input } = one.park;
      const wait = one.park.kind === "wait" ? one.park : undefined;
      const view = { id: parkId(row, one.number), node, settled, deadline: wait?.deadline ?? null, input: input[0] };
      const { sent = 0, every = 0, nextAt = Number.POSITIVE_INFINITY } = wait?.poll?.reminders ?? {};
      const reminder = nextAt < (view.deadline ?? 0) ? { number: sent + 1, after: every } : undefined;
      const { conversing, call, isJob } = one.park as CallPark;
      const turn = conversing && call && (() => this.unpack(call).input as JsonObject);
      const tool = one.frame.loop?.toolCall?.[0].name as string | undefined;
      found.set({ ...view, turn, tool, isJob, reminder, kind: wait?.size === 0 ? "delay" : kind }, one);
    }
    const { finishing, ready, deadline, budget } = state;
    const inLine = finishing && "branch" in finishing ? [finishing.branch, ...ready] : ready;

    const describe = (views: ParkView[], live: LiveData) => {
      const parks = views.flatMap((view) => ({ id: view.id, ...(found.get(view) as (typeof all)[number]) }));
      const numbers = new Map(parks.map(({ number }, index) => [number, index]));
      const frameName = (frame: StoredFrame | undefined) =>
        frame?.loop && [numbers.get(frame.loop.park), frame.loop.path];
      const owners = (within: Within | undefined) =>
        within?.map((one) => (typeof one === "string" ? one : numbers.get(one)));
      const gatheredBy = (id: string, park: Park) => {
        const gathered = park.kind === "wait" ? park.arrivals : park.kind === "loop" ? park.results : undefined;
        const pages = gathered?.sealed ? this.rowsOf("pages", `${id}-`) : [];
        return [pages.map(({ body }) => body), gathered?.items.toSorted(([a], [b]) => a - b)];
      };
      const describeBranch = (branch: Branch) => ({
        ...branch,
        frame: frameName(frames.get(branch.frame ?? "")),
        within: owners(branch.within),
        park: "park" in branch && numbers.get(branch.park),
      });
      const effects =
        state.hasUndoRows && this.rowsOf("pages", undoPrefix(row)).map(({ body }) => withoutCounters(JSON.parse(body)));
      const { key, metadata }: RunBody = JSON.parse(row.body);
      return [
        [
          row.id,
          row.pipeline,
          row.status,
          key,
          metadata,
          { ...state.chain, root: undefined, speakers: undefined },
          state.session,
          state.dismissed,
        ],
        [state.pausedAt === undefined, livePart(state.vars, live.get("vars"))],
        [inLine.map(describeBranch), finishing && { ...finishing, branch: undefined }],
        [state.undoing?.ending, state.undoing?.failure, withoutCounters(state.undoing?.current?.effect), effects],
        Object.values(state.handlers ?? {}).map(({ hasWork, current, watchers = [] }) => [
          [hasWork, current],
          watchers.map(({ saved, park }) => [saved, numbers.get(park)]),
        ]),
        parks.map(({ id, park, frame }) => [
          {
            ...park,
            within: owners(park.within),
            arrivals: undefined,
            results: undefined,
            steps: undefined,
            conversing: park.conversing?.memory,
            effect: park.effect && { ...withoutCounters(park.effect), number: undefined },
          },
          frameName(frame),
          gatheredBy(id, park),
        ]),
        [...frames.values()].map((frame) => [
          frameName(frame),
          [...live].map(([name, fields]) => livePart(ownField(frame.outputs, name), fields)),
        ]),
      ];
    };
    const nodesInLine = inLine.flatMap((branch) => (branch.at === "node" ? branch.node : []));
    return { parks: [...found.keys()], nodesInLine, deadline, budget, describe };
  }

  /** How a run has ended. */
  describeEnd({ id, pipeline, status, body }: RunRow): unknown {
    const { output, error }: RunBody = JSON.parse(body);
    return [id, pipeline, status, output, error];
  }

  /** A saved signal without its time and its sender. */
  describeSaved(row: SavedRow): unknown {
    const { at: _at, by: _by, origin, ...body } = savedBody(row);
    return [row.id, row.box, row.dueAt, body, origin?.metadata];
  }

  /** The emit ids that have been used, who has each session's key, and who queues. */
  describeOwners(): Json {
    const rows = (table: "seen" | "sessions" | "queue") => this.rowsOf(table, "") as unknown as OwnerRow[];
    return [
      rows("seen").map(({ id }) => id),
      [...rows("sessions"), ...rows("queue")].map(({ id, owner }) => [id, owner]),
    ];
  }

  /** The batches that are open. `box` tells one from the next of its key, and `lastSaved` changes with each signal. */
  gatherings(): (Gathering & { id: string; dueAt: number })[] {
    return (this.rowsOf("work", "") as WorkRow[]).flatMap((row) => {
      const work = workIn(row);
      return work.kind === "gathering" ? { ...work, id: row.id, dueAt: row.dueAt } : [];
    });
  }

  /** Makes the batch that holds this saved signal, or has this box, one that is due at this time. */
  closeGathering(mark: string, dueAt: number): void {
    const found = this.gatherings().find(({ box, lastSaved }) => mark === box || mark === lastSaved);
    const rows = this.store.rows("work");
    if (found) rows.set(found.id, { ...rows.get(found.id), dueAt } as WorkRow);
  }

  /** The large values and the patches to them, each by the one id in its name that is its own. */
  largeValues(): Map<string, string> {
    const ownId = (id: string) => id.split(id === baseOf(id) ? /[-_]/ : /[+_]/).at(-2) as string;
    return new Map(this.rowsOf("blobs", "").map(({ id, body }) => [ownId(id), body]));
  }

  /** Makes a run's timeout or budget one that has passed. */
  expire(runId: string, limit: "deadline" | "budget", time: number): void {
    const row = this.store.rows("runs").get(runId) as RunRow;
    const state = JSON.stringify({ ...readState(row), [limit]: time });
    this.store.rows("runs").set(runId, { ...row, state, dueAt: limit === "deadline" ? time : row.dueAt } as RunRow);
  }

  /** Makes a signal one that was saved at this time. */
  backdate(row: SavedRow, at: number): void {
    this.store.rows("saved").set(row.id, { ...row, body: JSON.stringify({ ...savedBody(row), at }) } as SavedRow);
  }

  private unpack(packed: Packed): JsonObject {
    const blob = (id: string) => this.store.rows("blobs").get(baseOf(id)) as BodyRow;
    return unpackWith(packed, (id) => assemble(id, blob(id), this.rowsOf("blobs", patchesPrefix(id))).value);
  }

  private rowsOf(table: Parameters<MemoryStore["rows"]>[0], prefix: string): BodyRow[] {
    const rows = [...this.store.rows(table).values()].filter(({ id }) => id.startsWith(prefix));
    return rows.sort((a, b) => (a.id < b.id ? -1 : 1)) as BodyRow[];
  }
}
