import { plainText } from "@signalbox/model";
import { Command, InvalidArgumentError } from "commander";
import { type ConnectionOptions, clientCommand, connect } from "./connection.ts";
import { readBytes } from "./files.ts";
import { examples } from "./help.ts";
import { print, printJson, printLines, printTable } from "./terminal.ts";

const list = clientCommand("list")
  .description("list the tables, or the rows of one")
  .argument("[table]")
  .option("--search <text>", "only the rows whose key or value holds this")
  .addHelpText("after", examples("signalbox table list", "signalbox table list customers --search acme"))
  .action(async (table: string | undefined, options: ConnectionOptions & { search?: string }) => {
    const client = connect(options);
    if (table === undefined) {
      const tables = await client.list("GET /api/tables");
      if (options.json) printJson(tables);
      else printTable([["TABLE", "ROWS"], ...tables.map(({ name, rows }) => [name, String(rows)])]);
      return;
    }
    const rows = await client.list("GET /api/tables/:table", { params: { table }, query: { q: options.search } });
    if (options.json) printJson(rows);
    else printTable([["KEY", "VALUE"], ...rows.map(({ key, value }) => [key, plainText(value)])]);
  });

const get = clientCommand("get")
  .description("print a row's value")
  .argument("<table>")
  .argument("<key>")
  .addHelpText("after", examples("signalbox table get counters invoice"))
  .action(async (table: string, key: string, options: ConnectionOptions) => {
    const row = await connect(options).request("GET /api/tables/:table/:key", { params: { table, key } });
    if (options.json) printJson(row);
    else printLines(plainText(row.value).split("\n"));
  });

const set = clientCommand("set")
  .description("set a row")
  .argument("<table>")
  .argument("<key>")
  .argument("<value>")
  .option("--parse", "read the value as JSON, for a number, a flag, a list or an object")
  .addHelpText("after", examples("signalbox table set counters invoice 1000 --parse"))
  .action(async (table: string, key: string, text: string, options: ConnectionOptions & { parse?: boolean }) => {
    const { readJson } = await import("@signalbox/model/file");
    const body = { value: options.parse ? readJson(Buffer.from(text), "The value") : text };
    const row = await connect(options).request("PUT /api/tables/:table/:key", { params: { table, key }, body });
    if (options.json) printJson(row);
    else print(`Set the row ${key} of ${table}.`);
  });

const remove = clientCommand("delete")
  .description("delete a row")
  .argument("<table>")
  .argument("<key>")
  .addHelpText("after", examples("signalbox table delete counters invoice"))
  .action(async (table: string, key: string, options: ConnectionOptions) => {
    await connect(options).request("DELETE /api/tables/:table/:key", { params: { table, key } });
    if (options.json) printJson({ table, key });
    else print(`Deleted the row ${key} of ${table}.`);
  });

const importRows = clientCommand("import")
  .description("set rows from a CSV file; the table's other rows stay")
  .argument("<table>")
  .argument("<file>")
  .option("--encoding <name>", "such as windows-1252 or utf-16le (default: utf-8)")
  .option("--header <line>", "the line that has the names of the columns (default: the first)", toLine)
  .addHelpText("after", examples("signalbox table import customers customers.csv"))
  .action(async (table: string, file: string, options: ConnectionOptions & { encoding?: string; header?: number }) => {
    const { readTableCsv } = await import("@signalbox/model/table-csv");
    const rows = readTableCsv(await readBytes(file), options);
    await connect(options).setRows(table, rows);
    if (options.json) printJson({ table, rows: rows.length });
    else print(`Set ${rows.length === 1 ? "1 row" : `${rows.length} rows`} of ${table}.`);
  });

const exportRows = clientCommand("export")
  .description("print a table as CSV")
  .argument("<table>")
  .addHelpText("after", examples("signalbox table export customers > customers.csv"))
  .action(async (table: string, options: ConnectionOptions) => {
    const { writeTableCsv } = await import("@signalbox/model/table-csv");
    const rows = await connect(options).list("GET /api/tables/:table", { params: { table } });
    if (options.json) printJson(rows);
    else if (process.stdout.isTTY) printLines(writeTableCsv(rows).trim().split("\r\n"));
    else process.stdout.write(writeTableCsv(rows));
  });

function toLine(text: string): number {
  if (!/^[1-9]\d{0,5}$/.test(text)) throw new InvalidArgumentError("It must be the number of a line.");
  return Number(text);
}

export const tableCommand = new Command("table")
  .description("read, change, import and export the rows that runs share")
  .addCommand(list)
  .addCommand(get)
  .addCommand(set)
  .addCommand(remove)
  .addCommand(importRows)
  .addCommand(exportRows)
  .addHelpText("after", examples("signalbox table list", "signalbox table get counters invoice"));
