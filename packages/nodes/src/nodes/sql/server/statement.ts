import { type Json, type JsonObject, LIMITS, setField } from "@signalbox/model";
import pg from "pg";
import type { CallMemory } from "../../../server/memory.ts";
import type { Clock } from "../../../server/time-limit.ts";
import { type Connection, tooLarge } from "./connection.ts";
import { RowTexts, type Texts } from "./row-texts.ts";
import { distinctNames, isLongJson, needsType, parserOf, readLongJson, toParameter } from "./values.ts";

/** On the wire, bytes take twice their size. */
const MOST_BYTES = 2 * LIMITS.valueBytes;
const MOST_NOTICES = 100;
const LONGEST_NOTICE = 1000;

/** Asks for the types of a statement's parameters, without running it. */
function parameterTypes(connection: Connection, text: string): Promise<number[]> {
  let types: number[] = [];
  const note = ({ dataTypeIDs }: { dataTypeIDs: number[] }) => (types = dataTypeIDs);
  connection.connection.once("parameterDescription", note);
  return new Promise<number[]>((resolve, reject) => {
    const description = {
      submit(wire: pg.Connection) {
        wire.parse({ name: "", text, types: [] }, true);
        wire.describe({ type: "S" }, true);
        wire.sync();
      },
      handleRowDescription() {},
      handleError: reject,
      handleReadyForQuery: () => resolve(types),
    };
    connection.query(description);
  }).finally(() => connection.connection.off("parameterDescription", note));
}

export async function parametersFor(connection: Connection, text: string, params: Json[]): Promise<unknown[]> {
  const types = params.some(needsType) ? await parameterTypes(connection, text) : [];
  return params.map((value, index) => toParameter(value, types[index]));
}

interface Column {
  name: string;
  type: number;
  parse(text: string): Json;
}

/** Only a row with long JSON in it is waited for. */
function rowOf(columns: Column[], texts: Texts): JsonObject | Promise<JsonObject> {
  const row: JsonObject = {};
  let reading: Promise<void> | undefined;
  for (const [index, { name, type, parse }] of columns.entries()) {
    const text = texts[index] ?? null;
    const isLong = text !== null && isLongJson(type, text);
    setField(row, name, text === null || isLong ? null : parse(text));
    if (isLong) reading = Promise.resolve(reading).then(async () => setField(row, name, await readLongJson(text)));
  }
  return reading?.then(() => row) ?? row;
}

export interface Answer {
  /** It waits for room in memory, so the connection should be given up first. */
  readRows(): Promise<JsonObject[]>;
  count: number;
  notices: string[];
}

/** The extended protocol keeps values apart from the statement, and takes only one statement. */
export function runStatement(
  connection: Connection,
  text: string,
  values: unknown[],
  memory: CallMemory,
  clock: Clock,
): Promise<Answer> {
  const notices: string[] = [];
  const note = ({ message = "" }: { message?: string }) =>
    notices.length < MOST_NOTICES && notices.push(message.slice(0, LONGEST_NOTICE));
  let columns: Column[] = [];
  let rows: RowTexts;
  let count = 0;
  let isOver = false;
  connection.allowance = MOST_BYTES;
  connection.on("notice", note);
  return new Promise<Answer>((resolve, reject) => {
    rows = new RowTexts(connection.connection.stream, memory, clock, reject);
    const types = { getTypeParser: () => (value: string) => value };
    const query = new pg.Query({ text, values, types, rowMode: "array", queryMode: "extended" } as pg.QueryConfig);
    query.on("row", (texts: Texts, result) => {
      if (isOver) return;
      if (rows.size > MOST_BYTES) return reject(tooLarge());
      if (count++ === 0) {
        const fields = result?.fields ?? [];
        columns = distinctNames(fields.map(({ name }) => name)).map((name, index) => {
          const type = fields[index]?.dataTypeID ?? 0;
          return { name, type, parse: parserOf(type) };
        });
      }
      rows.add(
        texts,
        columns.reduce((size, { name }, index) => size + name.length + (texts[index]?.length ?? 4) + 4, 3),
      );
    });
    query.on("error", reject);
    const readRows = () => rows.map((texts) => rowOf(columns, texts));
    query.on("end", ({ rowCount }) => resolve({ readRows, count: rowCount ?? count, notices }));
    connection.query(query);
  }).finally(() => {
    isOver = true;
    rows.end();
    connection.off("notice", note);
  });
}
