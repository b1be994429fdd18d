import type { DocumentRow, Engine, PendingAct } from "@signalbox/engine";
import { Fault } from "@signalbox/model";
import { listDocuments, readDocuments, type SqlStore } from "@signalbox/store";

export interface StoredDocument<Value> {
  id: string;
  revision: number;
  value: Value;
}

export interface DocumentWrite {
  id: string;
  /** Null deletes. */
  value: unknown;
  /** The revision that it must be at; 0 means that it must not exist. */
  ifRevision?: number;
}

const parsed = <Value>({ id, revision, body }: DocumentRow): StoredDocument<Value> => ({
  id,
  revision,
  value: JSON.parse(body),
});

export const toStoredWrite = ({ value, ...write }: DocumentWrite) => ({
  ...write,
  body: value === null ? null : JSON.stringify(value),
});

/** Whether a write was refused for its `ifRevision`. */
export const isStale = (error: unknown): boolean => error instanceof Fault && error.code === "stale";

/** JSON that the server keeps and the engine does not read. An id is a kind, a slash, and `indexKey` of a name. */
export class Documents {
  constructor(
    private readonly store: SqlStore,
    private readonly engine: () => Pick<Engine, "writeDocuments" | "recording">,
  ) {}

  /** The same, except that its first write adds the act to the audit log in the same commit. */
  recording(act: PendingAct): Documents {
    return new Documents(this.store, () => this.engine().recording(act));
  }

  async get<Value>(id: string): Promise<StoredDocument<Value> | undefined> {
    return (await this.getAll<[Value]>(id))[0];
  }

  /** Several, as of one moment. */
  async getAll<Values extends unknown[]>(...ids: string[]) {
    return (await readDocuments(this.store, ids)).map((row) => row && parsed(row)) as {
      [Index in keyof Values]: StoredDocument<Values[Index]> | undefined;
    };
  }

  /** In order of id. `after` is a whole id. */
  async list<Value>(prefix: string, page: { after?: string; limit?: number } = {}): Promise<StoredDocument<Value>[]> {
    return (await listDocuments(this.store, prefix, page)).map(parsed<Value>);
  }

  /** All or nothing. Gives the new revisions. */
  write(writes: DocumentWrite[]): Promise<number[]> {
    return this.engine().writeDocuments(writes.map(toStoredWrite));
  }
}
