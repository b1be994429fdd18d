import { type Json, type JsonObject, LIMITS, measureJson } from "@signalbox/model";
import { csvColumns, readCsv, writeCsv } from "@signalbox/model/csv";
import { checkShape } from "@signalbox/model/file";
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { z } from "zod";
import { allocate, fail, makeText, scan, spend } from "../runtime/budget.ts";
import { toJson } from "../runtime/json.ts";
import { isMissing, type Value } from "../runtime/values.ts";
import { textOf } from "./bytes.ts";
import { globalEntry } from "./entry.ts";

const encoding = z.string().optional();
const delimiter = z
  .string()
  .regex(/^[^"\r\n]$/, "must be one character")
  .optional();
const names = z.array(z.string()).optional();
const header = z.union([z.literal(false), z.int().min(1).max(10_000)], "must be a line's number, or false").optional();
const CSV_READING = z.strictObject({ delimiter, header, encoding });
const CSV_WRITING = z.strictObject({ columns: names, delimiter });
const XML_READING = z.strictObject({ lists: names, encoding });

const optionsOf = <Schema extends z.ZodType>(schema: Schema, given: Value) =>
  checkShape(schema, toJson(given ?? {}), "The second argument");

function parseCsv([source, given]: Value[]): Value {
  const { encoding, delimiter, header } = optionsOf(CSV_READING, given);
  const text = scan(textOf(source, encoding), 20);
  spend(60_000);
  allocate(text.length * 4);
  // A row is heard of only once it is whole, and one row may have millions of cells.
  let cells = 0;
  for (const character of text) if (",;\t|".includes(character) || character === delimiter) cells++;
  spend(cells * 120);
  let widest = 0;
  const onRow = ({ length }: string[], isUneven: boolean) => {
    // The widest may be the header, whose names are checked and whose columns every later row gets.
    spend(Math.max(length - widest, 0) * 1000);
    widest = Math.max(widest, length);
    // The parser makes an Error for each uneven row.
    spend((isUneven ? 8000 : 500) + widest * 60);
    allocate(100 + widest * 56);
  };
  return readCsv(text, { delimiter, header, onRow });
}

function stringifyCsv([list, given]: Value[]): string {
  const options = optionsOf(CSV_WRITING, given);
  const rows = toJson(list);
  if (
    !Array.isArray(rows) ||
    !rows.every((row): row is JsonObject | Json[] => typeof row === "object" && row !== null)
  ) {
    return fail("csvStringify takes a list of objects, or a list of lists.");
  }
  spend(1000 + measureJson(rows).size * 12);
  const columns = options.columns ?? csvColumns(rows);
  const cells = rows.reduce(
    (sum: number, row) => sum + 2 + (Array.isArray(row) ? row : columns).length,
    columns.length,
  );
  spend(cells * 100);
  allocate(cells * 24);
  const text = writeCsv(rows, columns, options.delimiter);
  makeText(text.length);
  return text;
}

function parseXml([source, given]: Value[]): Value {
  const { encoding, lists = [] } = optionsOf(XML_READING, given);
  const text = scan(textOf(source, encoding), 40).replace(/^\uFEFF?\s*/, "");
  let parts = 0;
  for (const character of text) if (character === "<" || character === "=" || character === "&") parts++;
  spend(100_000 + parts * 800 + lists.length * 50);
  allocate(text.length * 16 + parts * 200);
  // A few lines of entities can stand for gigabytes.
  if (text.includes("<!ENTITY")) fail("The XML declares entities of its own, which are not read.");
  const verdict = XMLValidator.validate(text);
  // Its own message quotes the text, which may be a secret.
  if (verdict !== true) fail(`The XML is malformed at line ${verdict.err.line}, column ${verdict.err.col ?? 1}.`);
  const listed = new Set(lists);
  const document = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: "@",
    ignoreDeclaration: true,
    ignorePiTags: true,
    parseTagValue: false,
    htmlEntities: true,
    maxNestedTags: LIMITS.jsonDepth / 2,
    jPath: false,
    isArray: (name) => listed.has(name),
  }).parse(text);
  const roots = Object.values(document).flat();
  return roots.length === 1 ? document : fail("The XML is malformed: it must have one outermost element.");
}

/** A missing document gives null, as a method of a missing value does. */
const orNull = (run: (args: Value[]) => Value) => (args: Value[]) => (isMissing(args[0]) ? null : run(args));

export const DOCUMENT_GLOBALS = [
  globalEntry("csvParse(source, options?)", "array", "The rows of a CSV text or file, as objects.", orNull(parseCsv)),
  globalEntry(
    "csvStringify(rows, options?)",
    "string",
    "A list of objects or lists as CSV text.",
    orNull(stringifyCsv),
  ),
  globalEntry("xmlParse(source, options?)", "object", "An XML text or file as an object.", orNull(parseXml)),
];
