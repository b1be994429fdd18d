import { type Json, type JsonObject, LIMITS, measureJson } from "@signalbox/model";
import { csvColumns, readCsv, writeCsv } from "@signalbox/model/csv";
import { checkShape } from "@signalbox/model/file";
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { z } from "zod";
import { allocate, fail, makeText, scan, spend } from "../../runtime/budget.ts";
import { toJson } from "../../runtime/json.ts";
import type { Value } from "../../runtime/values.ts";
import { textOf } from "../bytes.ts";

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

export function csvParse([source, given]: Value[]): Value {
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
    spend((isUneven ? 10_000 : 1200) + widest * 60);
    allocate(100 + widest * 56);
  };
  return readCsv(text, { delimiter, header, onRow });
}

export function csvStringify([list, given]: Value[]): string {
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

const LITERAL_PARTS = /<!\[CDATA\[.*?(?:\]\]>|$)|<!--.*?(?:-->|$)|<\?.*?(?:\?>|$)/gs;

function refuseMalformed(text: string): void {
  const markup = text.replace(LITERAL_PARTS, "");
  // A few lines of entities can stand for gigabytes.
  if (markup.includes("<!ENTITY")) fail("The XML declares entities of its own, which are not read.");
  const verdict = XMLValidator.validate(text);
  // Its own message quotes the text, which may be a secret.
  if (verdict !== true) fail(`The XML is malformed at line ${verdict.err.line}, column ${verdict.err.col ?? 1}.`);
  // The validator lets these two pass.
  if (/&(?!(lt|gt|amp|quot|apos|#\d+|#x[\da-fA-F]+);)/.test(markup)) {
    fail("The XML is malformed: it has an & that begins no entity of XML's. Write a plain one as &amp;.");
  }
  if (!markup.trimEnd().endsWith(">")) fail("The XML is malformed: text follows its last element.");
}

/** The parser's own trimming would join the words on either side of an inner element. */
function trimmed(node: Json): Json {
  if (typeof node === "string") return node.trim();
  if (Array.isArray(node)) return node.map(trimmed);
  const fields = Object.entries(node as JsonObject).map(([name, value]) => [
    name,
    name[0] === "@" ? value : trimmed(value),
  ]);
  return Object.fromEntries(fields.filter(([name, value]) => name !== "#text" || value !== ""));
}

export function xmlParse([source, given]: Value[]): Value {
  const { encoding, lists = [] } = optionsOf(XML_READING, given);
  const text = scan(textOf(source, encoding), 40).replace(/^\uFEFF?\s*/, "");
  let parts = 0;
  for (const character of text) if (character === "<" || character === "=" || character === "&") parts++;
  spend(100_000 + parts * 1000 + lists.length * 50);
  allocate(text.length * 16 + parts * 200);
  refuseMalformed(text);
  const listed = new Set(lists);
  const parsed = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: "@",
    ignoreDeclaration: true,
    ignorePiTags: true,
    parseTagValue: false,
    trimValues: false,
    // It also turns on references such as `&#233;`.
    htmlEntities: true,
    maxNestedTags: LIMITS.jsonDepth / 2,
    jPath: false,
    isArray: (name) => listed.has(name),
  }).parse(text);
  const document = trimmed(parsed) as JsonObject;
  const roots = Object.values(document).flat();
  return roots.length === 1 ? document : fail("The XML is malformed: it must have one outermost element.");
}
