/* The views floor: reads what is committed, beside the batch loop, and gives it as the API shows it. */
import {
  type Actor,
  type EmitResult,
  type Firing,
  isLive,
  type JournalEntry,
  type Json,
  type JsonObject,
  LIMITS,
  measureJson,
  type OpenJob,
  type OpenWait,
  type PipelineFile,
  type Run,
  type SavedSignal,
} from "@signalbox/model";
import type { NodeRegistry, WebhookResponse } from "@signalbox/nodes";
import { readVersion, type VersionBody, versionId, versionIdOf } from "../catalog/versions.ts";
import { savedBody } from "../signals/saved.ts";
import { Damage, salvage } from "../state/damage.ts";
import type { FiringBody, Packed, RunBody, RunState, StoredFrame, WaitBody } from "../state/formats.ts";
import { jobIn, jobState, queueLane } from "../state/jobs.ts";
import { journalRowId, readJournalRow, type StoredEntry } from "../state/journal.ts";
import { assemble, baseOf, blobIdsIn, patchesPrefix, unpackWith } from "../state/values.ts";
import { atOnce, isOwnId, queuePrefixes } from "../storage/keys.ts";
import { prefixQuery } from "../storage/prefix-query.ts";
import type { Store } from "../storage/store.ts";
import type { BodyRow, CallRow, FiringRow, ListedRun, RunRow, TableName, Tables, WaitRow } from "../storage/tables.ts";
import { readPartId } from "../waits/parks.ts";
import { firingView, isoTime, runView, savedView, waitView, waitViews } from "./views.ts";

const HOLDERS_NAMED = 5;
const WAITS_IN_A_LIST = 20;
const WAITS_IN_A_SLICE = 1000;
/** Rows of a journal in one read. */
const MOST_CHUNKS = 64;
const CALLS_LOOKED_AT = 20;
/** Lists read one version after another, and a read of SQLite lets no other request in. */
const CHARACTERS_OF_FILES_IN_A_TURN = 64 * 1024;

const rowsOfRun = (table: TableName, runId: string, limit?: number, after?: string) =>
  prefixQuery(table, `${runId}-`, { limit, after });

/** The journal of a damaged run is what an operator has left of it, so one torn value must not hide the rest. */
function leaveOutIfTorn(error: unknown): undefined {
  if (!(error instanceof Damage)) throw error;
}

/** The large values that one reply has read. */
class LargeValues {
  private readonly rows = new Map<string, [base: BodyRow | undefined, patches: BodyRow[]]>();
  private readonly values = new Map<string, Json>();

  constructor(private readonly store: Store) {}

  async unpack(packed: Packed): Promise<JsonObject> {
    for (const id of blobIdsIn(packed)) if (!this.values.has(id)) this.values.set(id, await this.read(id));
    return unpackWith(packed, (id) => this.values.get(id) ?? null);
  }

  private async read(id: string): Promise<Json> {
    const base = baseOf(id);
    if (!this.rows.has(base) || (id !== base && this.rows.get(base)?.[1].length === 0)) {
      const patches = id === base ? [] : [prefixQuery("blobs", patchesPrefix(id))];
      const found = (await this.store.read([
        { kind: "row", table: "blobs", id: base, lock: null },
        ...patches,
      ])) as BodyRow[][];
      this.rows.set(base, [found[0]?.[0], found[1] ?? []]);
    }
    const [row, patches = []] = this.rows.get(base) ?? [];
    // Retention may have removed it since its holder was read.
    return row ? assemble(id, row, patches).value : null;
  }
}

/** A run with its first waits, and what its Respond node said. */
export interface Glance {
  run: Run;
  response?: WebhookResponse;
  /** The last of those, if it may have more. */
  lastWait?: string;
}

export class Reader {
  private charactersOfFiles = 0;

  constructor(
    private readonly store: Store,
    private readonly nodes: NodeRegistry,
    private readonly letOthersIn: () => Promise<void> = async () => {},
  ) {}

  async run(runId: string): Promise<Run | undefined> {
    const found = await this.glance(runId);
    return found && (await this.withAllWaits(found)).run;
  }

  /** The further waits of a wide run are read a slice at a time, so one that opens or ends meanwhile may be left out. */
  async withAllWaits(glance: Glance): Promise<Glance> {
    const { runId, waits } = glance.run;
    for (let after = glance.lastWait; after !== undefined; ) {
      await this.letOthersIn();
      const [rows] = (await this.store.read([rowsOfRun("waits", runId, WAITS_IN_A_SLICE, after)])) as [WaitRow[]];
      waits.push(...waitViews(rows));
      after = rows[WAITS_IN_A_SLICE - 1]?.id;
    }
    return glance;
  }

  async glance(runId: string): Promise<Glance | undefined> {
    let row = await this.ownRow("runs", runId);
    let waits: WaitRow[] = [];
    if (row && isLive(row.status)) {
      // Read again with its waits, so that the two are of one moment.
      const found = await this.store.read([
        { kind: "row", table: "runs", id: runId, lock: null },
        rowsOfRun("waits", runId, WAITS_IN_A_SLICE),
      ]);
      [[row], waits] = found as [RunRow[], WaitRow[]];
    }
    if (!row) return undefined;
    const body = salvage<RunBody>(row.body);
    const output = body.output && (body.output[1] ? await this.unpack(body.output) : body.output[0]).output;
    const response = body.response && ((await this.unpack(body.response)) as unknown as WebhookResponse);
    const run = runView(row, body, waits, output ?? null);
    if (run.status === "running") await this.noteCalls([run]);
    if (run.status === "queued") run.queuedBehind = await this.holdersOfPlaces(row, body);
    return { run, response, lastWait: waits[WAITS_IN_A_SLICE - 1]?.id };
  }

  /** For lists: no `output`, and only the first waits of each. */
  async runs(rows: ListedRun[]): Promise<Run[]> {
    const live = rows.filter(({ status }) => isLive(status));
    const found =
      live.length > 0 ? await this.store.read(live.map(({ id }) => rowsOfRun("waits", id, WAITS_IN_A_LIST))) : [];
    const waits = new Map(live.map(({ id }, index) => [id, found[index] as WaitRow[]]));
    const runs = rows.map((row) => runView(row, salvage<RunBody>(row.body), waits.get(row.id) ?? [], undefined));
    for (const run of runs) {
      // These may be a caller's credentials, which are hidden only in a reply about one run.
      run.concurrencyKey = undefined;
      for (const { throttle } of run.waits) if (throttle) throttle.key = undefined;
    }
    await this.noteCalls(runs.filter(({ status }) => status === "running"));
    return runs;
  }

  /** For each queue, when the oldest job that waits was put on it. */
  async waitingSince(queues: string[]): Promise<Map<string, string | undefined>> {
    if (queues.length === 0) return new Map();
    const found = (await this.store.read(
      queues.map((queue) => ({ kind: "due", table: "calls", lane: queueLane(queue), until: 0, limit: 1 })),
    )) as CallRow[][];
    return new Map(found.map(([row], index) => [queues[index] as string, row && isoTime(row.dueAt - atOnce(0))]));
  }

  /** A call that no instance holds is due at once, which is before 1970, unless it is between two tries. */
  private async noteCalls(runs: Run[]): Promise<void> {
    if (runs.length === 0) return;
    const found = (await this.store.read(
      runs.map(({ runId }) => rowsOfRun("calls", runId, CALLS_LOOKED_AT)),
    )) as CallRow[][];
    for (const [index, run] of runs.entries()) {
      const times = found[index]?.filter(({ leased, dueAt }) => !leased && dueAt > 0).map(({ dueAt }) => dueAt) ?? [];
      if (times.length > 0) run.nextTryAt = isoTime(Math.min(...times));
      const jobs = found[index]?.flatMap(jobView) ?? [];
      if (jobs.length > 0) run.jobs = jobs;
    }
  }

  /** Entries after a seq. A page ends early once its values and logs pass 16 MiB; `values: false` leaves out the values. */
  async journal(runId: string, page: { after?: number; limit: number; values?: boolean; nodes?: string[] }) {
    const { after = 0, limit, values = true, nodes } = page;
    const entries: JournalEntry[] = [];
    const sent = new LargeValues(this.store);
    let size = 0;
    let cursor = journalRowId(runId, after);
    for (let chunks = 4; isOwnId(runId); chunks = Math.min(chunks * 2, MOST_CHUNKS)) {
      const rows = (await this.store.read([rowsOfRun("journal", runId, chunks, cursor)]))[0] as Tables["journal"][];
      for (const row of rows) {
        const chunk = readJournalRow(row);
        const at = isoTime(chunk.at);
        let seq = chunk.firstSeq - 1;
        for (const entry of chunk.entries) {
          if (++seq <= after || (nodes && !nodes.includes(entry.node ?? ""))) continue;
          if (entries.length >= limit || size > LIMITS.valueBytes) {
            // Its caller may go straight on to the next page.
            await this.letOthersIn();
            return { entries, more: true };
          }
          const view = entryView(entry, seq, at);
          for (const side of ["input", "output"] as const) {
            const packed = values ? entry[side] : undefined;
            view[side] = packed?.[1] ? await sent.unpack(packed).catch(leaveOutIfTorn) : packed?.[0];
          }
          for (const part of [view.input, view.output, view.logs]) if (part) size += measureJson(part).size;
          entries.push(view);
        }
        cursor = row.id;
      }
      if (rows.length < chunks) break;
      if (chunks === MOST_CHUNKS) await this.letOthersIn();
    }
    return { entries, more: false };
  }

  async version(
    pipeline: string,
    version: number,
  ): Promise<{ file: PipelineFile; publishedAt: string; by: Actor } | undefined> {
    const body = await this.versionBody(versionId(pipeline, version));
    return body && { file: body.file, by: body.by, publishedAt: isoTime(body.publishedAt) };
  }

  /** The version that a run is on, and those that it has left. */
  async versionsOfRun(runId: string): Promise<Pick<Run, "pipeline" | "version" | "moves"> | undefined> {
    const row = await this.ownRow("runs", runId);
    return row && { pipeline: row.pipeline, version: row.version, moves: salvage<RunBody>(row.body).moves };
  }

  /** The file that a run executes; for a test run, its draft. */
  async fileOfRun(runId: string): Promise<PipelineFile | undefined> {
    const row = await this.ownRow("runs", runId);
    return row && (await this.versionBody(versionIdOf(row)))?.file;
  }

  /** An open wait with its node's evaluated config. */
  async wait(
    waitId: string,
  ): Promise<
    | { runId: string; pipeline: string; wait: OpenWait; input: JsonObject; runTimesOutAt: string | null; url?: string }
    | undefined
  > {
    const row = await this.ownRow("waits", waitId);
    if (!row) return undefined;
    const { runId, number } = readPartId(waitId);
    const { frame } = JSON.parse(row.body) as WaitBody;
    const { root, deadline } = salvage<RunState>((await this.ownRow("runs", runId))?.state ?? "");
    const { parks } = frame ? salvage<StoredFrame>((await this.ownRow("frames", frame))?.body ?? "") : (root ?? {});
    const park = parks?.[number];
    return {
      runId,
      pipeline: row.pipeline,
      wait: waitView(row),
      runTimesOutAt: deadline === undefined ? null : isoTime(deadline),
      input: await this.unpack(park?.input ?? [{}]),
      url: park?.kind === "wait" ? park.url : undefined,
    };
  }

  async firing(id: string): Promise<(Firing & { payload: Json; metadata?: JsonObject }) | undefined> {
    const row = await this.ownRow("firings", id);
    if (!row) return undefined;
    const { payload, metadata }: FiringBody = JSON.parse(row.body);
    return { ...firingView(row), metadata, payload: await this.payload(payload) };
  }

  /** Of emits that are done. */
  async emitResults(firingIds: string[]): Promise<EmitResult[]> {
    const found = await this.store.read(firingIds.map((id) => ({ kind: "row", table: "firings", id, lock: null })));
    return found.map(([row]) => {
      const { id, outcome, reached, started } = firingView(row as FiringRow);
      return { id, outcome, reached, started };
    });
  }

  async savedSignal(id: string): Promise<(SavedSignal & { payload: Json }) | undefined> {
    const row = await this.ownRow("saved", id);
    return row && { ...savedView(row), payload: await this.payload(savedBody(row).payload) };
  }

  private async holdersOfPlaces({ pipeline }: RunRow, { queueKey }: RunBody): Promise<string[]> {
    const prefix = queuePrefixes.active(pipeline, queueKey?.hash);
    const [rows] = await this.store.read([prefixQuery("queue", prefix, { limit: HOLDERS_NAMED })]);
    return (rows as Tables["queue"][]).map(({ owner }) => owner);
  }

  private async payload(packed: Packed): Promise<Json> {
    return (await this.unpack(packed)).payload ?? null;
  }

  private async versionBody(id: string): Promise<VersionBody | undefined> {
    const row = await this.row("versions", id);
    this.charactersOfFiles += row?.body.length ?? 0;
    if (this.charactersOfFiles > CHARACTERS_OF_FILES_IN_A_TURN) {
      this.charactersOfFiles = 0;
      await this.letOthersIn();
    }
    return row && readVersion(row.body, this.nodes);
  }

  private ownRow<Table extends TableName>(table: Table, id: string): Promise<Tables[Table] | undefined> | undefined {
    return isOwnId(id) ? this.row(table, id) : undefined;
  }

  private async row<Table extends TableName>(table: Table, id: string): Promise<Tables[Table] | undefined> {
    return (await this.store.read([{ kind: "row", table, id, lock: null }]))[0]?.[0] as Tables[Table] | undefined;
  }

  private unpack(packed: Packed): Promise<JsonObject> {
    return new LargeValues(this.store).unpack(packed);
  }
}

function jobView(row: CallRow): OpenJob | [] {
  const job = jobIn(row);
  if (!job) return [];
  const worker = row.leased ? job.worker : undefined;
  return { id: row.id, queue: job.queue, state: jobState(row), since: isoTime(job.since), worker };
}

function entryView(
  { node, startedAt, deadline, input: _in, output: _out, ...rest }: StoredEntry,
  seq: number,
  at: string,
): JournalEntry {
  const began = startedAt === undefined ? (rest.kind === "step" ? at : undefined) : isoTime(startedAt);
  return {
    seq,
    at,
    node: node ?? null,
    ...(rest as Pick<JournalEntry, "kind">),
    startedAt: began,
    deadline: deadline === undefined ? undefined : isoTime(deadline),
  };
}
