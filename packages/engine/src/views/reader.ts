import {
  type Actor,
  type Firing,
  isLive,
  type JournalEntry,
  type Json,
  type JsonObject,
  LIMITS,
  type OpenWait,
  type PipelineFile,
  type Run,
  type SavedSignal,
} from "@signalbox/model";
import type { WebhookResponse } from "@signalbox/nodes";
import { blobIdsIn, type Packed, unpackWith } from "../batch/values.ts";
import { readVersion, type VersionBody, versionId } from "../catalog/versions.ts";
import { salvage } from "../runs/damaged-run.ts";
import { journalRowId, readJournalRow, type StoredEntry } from "../runs/journal.ts";
import { versionIdOf } from "../runs/loaded-run.ts";
import { readPartId } from "../runs/parks.ts";
import type { Frame, RunBody, RunState, WaitBody } from "../runs/state.ts";
import type { FiringBody } from "../signals/firings.ts";
import { savedBody } from "../signals/mail.ts";
import { isOwnId } from "../storage/keys.ts";
import { prefixQuery } from "../storage/prefix-query.ts";
import type { Store } from "../storage/store.ts";
import type { RunRow, TableName, Tables, WaitRow } from "../storage/tables.ts";
import { firingView, isoTime, runView, savedView, waitView } from "./views.ts";

const WAITS_IN_A_LIST = 20;

const rowsOfRun = (table: TableName, runId: string, limit?: number, after?: string) =>
  prefixQuery(table, `${runId}-`, { limit, after });

/** The journal of a damaged run is what an operator has left of it, so one torn value must not hide the rest. */
function leaveOutIfTorn(error: unknown): undefined {
  if (!(error instanceof SyntaxError)) throw error;
}

/** Reads what is committed, beside the batch loop. */
export class Reader {
  constructor(private readonly store: Store) {}

  async run(runId: string): Promise<Run | undefined> {
    return (await this.runWithResponse(runId))?.run;
  }

  async runWithResponse(runId: string): Promise<{ run: Run; response?: WebhookResponse } | undefined> {
    let row = await this.ownRow("runs", runId);
    let waits: WaitRow[] = [];
    if (row && isLive(row.status)) {
      // Read again with its waits, so that the two are of one moment.
      const found = await this.store.read([
        { kind: "row", table: "runs", id: runId, lock: null },
        rowsOfRun("waits", runId),
      ]);
      [[row], waits] = found as [RunRow[], WaitRow[]];
    }
    if (!row) return undefined;
    const body = salvage<RunBody>(row.body);
    const output = body.output && (body.output[1] ? await this.unpack(body.output) : body.output[0]).output;
    const response = body.response && ((await this.unpack(body.response)) as unknown as WebhookResponse);
    return { run: runView(row, body, waits, output ?? null), response };
  }

  /** For lists: no `output`, and only the first waits of each. */
  async runs(rows: RunRow[]): Promise<Run[]> {
    const live = rows.filter(({ status }) => isLive(status));
    const found =
      live.length > 0 ? await this.store.read(live.map(({ id }) => rowsOfRun("waits", id, WAITS_IN_A_LIST))) : [];
    const waits = new Map(live.map(({ id }, index) => [id, found[index] as WaitRow[]]));
    return rows.map((row) => runView(row, salvage<RunBody>(row.body), waits.get(row.id) ?? [], undefined));
  }

  /** Entries after a seq. A page ends early once its values pass 16 MiB; `values: false` leaves them out. */
  async journal(runId: string, page: { after?: number; limit: number; values?: boolean }) {
    const { after = 0, limit, values = true } = page;
    const entries: JournalEntry[] = [];
    const blobs = new Map<string, { value: Json; size: number }>();
    const sent = { size: 0 };
    let cursor = journalRowId(runId, after);
    for (let chunks = 4; isOwnId(runId); chunks = Math.min(chunks * 2, 64)) {
      const rows = (await this.store.read([rowsOfRun("journal", runId, chunks, cursor)]))[0] as Tables["journal"][];
      for (const row of rows) {
        const chunk = readJournalRow(row);
        const at = isoTime(chunk.at);
        let seq = chunk.firstSeq - 1;
        for (const entry of chunk.entries) {
          if (++seq <= after) continue;
          if (entries.length >= limit || sent.size > LIMITS.valueBytes) return { entries, more: true };
          const view = entryView(entry, seq, at);
          for (const side of ["input", "output"] as const) {
            const packed = values ? entry[side] : undefined;
            view[side] = packed?.[1] ? await this.unpack(packed, blobs, sent).catch(leaveOutIfTorn) : packed?.[0];
          }
          entries.push(view);
        }
        cursor = row.id;
      }
      if (rows.length < chunks) break;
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

  /** The file that a run executes; for a test run, its draft. */
  async fileOfRun(runId: string): Promise<PipelineFile | undefined> {
    const row = await this.ownRow("runs", runId);
    return row && (await this.versionBody(versionIdOf(row)))?.file;
  }

  /** An open wait with its node's evaluated config. */
  async wait(
    waitId: string,
  ): Promise<{ runId: string; pipeline: string; wait: OpenWait; input: JsonObject } | undefined> {
    const row = await this.ownRow("waits", waitId);
    if (!row) return undefined;
    const { runId, number } = readPartId(waitId);
    const { frame } = JSON.parse(row.body) as WaitBody;
    const { parks } = frame
      ? salvage<Frame>((await this.ownRow("frames", frame))?.body ?? "")
      : (salvage<RunState>((await this.ownRow("runs", runId))?.state ?? "").root ?? {});
    return {
      runId,
      pipeline: row.pipeline,
      wait: waitView(row),
      input: await this.unpack(parks?.[number]?.input ?? [{}]),
    };
  }

  async firing(id: string): Promise<(Firing & { payload: Json }) | undefined> {
    const row = await this.ownRow("firings", id);
    return row && { ...firingView(row), payload: await this.payload((JSON.parse(row.body) as FiringBody).payload) };
  }

  async savedSignal(id: string): Promise<(SavedSignal & { payload: Json }) | undefined> {
    const row = await this.ownRow("saved", id);
    return row && { ...savedView(row), payload: await this.payload(savedBody(row).payload) };
  }

  private async payload(packed: Packed): Promise<Json> {
    return (await this.unpack(packed)).payload ?? null;
  }

  private async versionBody(id: string): Promise<VersionBody | undefined> {
    const row = await this.row("versions", id);
    return row && readVersion(row.body);
  }

  private ownRow<Table extends TableName>(table: Table, id: string): Promise<Tables[Table] | undefined> | undefined {
    return isOwnId(id) ? this.row(table, id) : undefined;
  }

  private async row<Table extends TableName>(table: Table, id: string): Promise<Tables[Table] | undefined> {
    return (await this.store.read([{ kind: "row", table, id, lock: null }]))[0]?.[0] as Tables[Table] | undefined;
  }

  private async unpack(packed: Packed, known = new Map<string, { value: Json; size: number }>(), sent = { size: 0 }) {
    for (const id of blobIdsIn(packed)) {
      if (!known.has(id)) {
        // Retention may have removed it since its owner was read.
        const body = (await this.row("blobs", id))?.body ?? "null";
        known.set(id, { value: JSON.parse(body), size: body.length });
      }
      sent.size += known.get(id)?.size ?? 0;
    }
    return unpackWith(packed, (id) => known.get(id)?.value ?? null);
  }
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
    ...rest,
    startedAt: began,
    deadline: deadline === undefined ? undefined : isoTime(deadline),
  };
}
