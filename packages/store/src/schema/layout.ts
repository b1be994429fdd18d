import type { IndexedColumns, TableName, Tables } from "@signalbox/engine";

/** A `name` is compared byte by byte; `text` is never compared. A `number` is whole. `?` allows null. */
type KindOf<Value> = `${Value extends number ? "number" : "name" | "text"}`;
type ColumnOf<Value> = null extends Value ? `${KindOf<NonNullable<Value>>}?` : KindOf<Value>;

interface TableLayout<Row> {
  columns: { [Field in keyof Row]: ColumnOf<Row[Field]> };
  /** An index leaves out the rows in which its first column is null. */
  indexes?: (keyof Row)[][];
}

const withBody = { columns: { id: "name", body: "text" } } as const;

/** The one description of the tables, from which both dialects' schemas and statements are made. */
const LAYOUT: { [Table in TableName]: TableLayout<Tables[Table]> } = {
  runs: {
    columns: {
      id: "name",
      pipeline: "name",
      version: "number",
      status: "name",
      parentRunId: "name?",
      startedAt: "number",
      endedAt: "number?",
      dueAt: "number?",
      body: "text",
      state: "text?",
    },
    indexes: [["dueAt"], ["pipeline", "status", "id"], ["status", "id"], ["parentRunId", "id"]],
  },
  waits: {
    columns: { id: "name", address: "name?", dueAt: "number?", pipeline: "name", kind: "name", body: "text" },
    indexes: [["address", "id"], ["dueAt"], ["kind", "pipeline", "dueAt", "id"]],
  },
  saved: {
    columns: { id: "name", box: "name", runId: "name?", signal: "name", key: "name?", dueAt: "number?", body: "text" },
    indexes: [["box", "id"], ["runId", "id"], ["dueAt"], ["signal", "id"], ["key", "id"]],
  },
  calls: {
    columns: { id: "name", lane: "name", dueAt: "number", leased: "number", body: "text" },
    indexes: [["lane", "dueAt"]],
  },
  tasks: { columns: { id: "name", dueAt: "number", body: "text" }, indexes: [["dueAt"]] },
  frames: withBody,
  blobs: withBody,
  journal: withBody,
  marks: withBody,
  versions: withBody,
  firings: {
    columns: { id: "name", signal: "name", key: "name?", outcome: "name", sender: "name?", at: "number", body: "text" },
    indexes: [
      ["signal", "id"],
      ["key", "id"],
      ["outcome", "id"],
      ["sender", "id"],
    ],
  },
  terms: { columns: { id: "name" } },
  catalog: { columns: { id: "name", revision: "number", body: "text?" }, indexes: [["revision"]] },
  documents: { columns: { id: "name", revision: "number", body: "text" } },
  tallies: { columns: { id: "name", amount: "number" } },
};

export interface Column {
  /** Its name in a row, and in the database. */
  field: string;
  name: string;
  kind: "name" | "text" | "number";
  nullable: boolean;
}

export const TABLE_NAMES = Object.keys(LAYOUT) as TableName[];

export const byTable = <Value>(make: (table: TableName) => Value) =>
  Object.fromEntries(TABLE_NAMES.map((table) => [table, make(table)])) as Record<TableName, Value>;

export const columnName = (field: string): string => field.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

export const COLUMNS = byTable((table) =>
  Object.entries<string>(LAYOUT[table].columns).map(
    ([field, type]): Column => ({
      field,
      name: columnName(field),
      kind: type.replace("?", "") as Column["kind"],
      nullable: type.endsWith("?"),
    }),
  ),
);

export const INDEXES = byTable((table) => (LAYOUT[table].indexes ?? []) as string[][]);

const FIXED_FIELDS: string[] = ["id", "address", "box", "runId"] satisfies (
  | "id"
  | IndexedColumns[keyof IndexedColumns]
)[];

/** What an update sets. Naming a column that never changes would make SQLite rewrite its indexes. */
export const CHANGING_COLUMNS = byTable((table) => COLUMNS[table].filter(({ field }) => !FIXED_FIELDS.includes(field)));
