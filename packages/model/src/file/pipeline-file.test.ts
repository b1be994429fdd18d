import fc from "fast-check";
import { expect, test } from "vitest";
import { Fault } from "../fault.ts";
import { quoteLongNumbers } from "./long-numbers.ts";
import { readPipelineFile, toPipelineFile, writePipelineFile } from "./pipeline-file.ts";

const node = { id: "start", type: "manual", position: { x: 0, y: 0 }, config: { b: 1, a: 2 } };
const file = { format: 1, name: "Zoë's", nodes: [node], edges: [{ from: "start", to: "start" }] };

test("a newer format is refused as that, whatever else the file holds", () => {
  expect(() => toPipelineFile({ format: 2, steps: [] })).toThrow("has format 2. This release reads format 1; upgrade");
});

test.each([
  [{ ...file, nodes: [{ ...node, confg: {} }] }, '`nodes[0]` does not take "confg" (it takes id, type, '],
  [{ ...file, edges: [{ from: "start" }] }, "`edges[0].to` is required."],
  [{ ...file, format: "1" }, "`format` must be 1."],
  [
    { ...file, settings: { timeout: { value: 1, unit: "day" } } },
    '`settings.timeout.unit` must be one of "milliseconds"',
  ],
  [[file], "The pipeline file must be an object."],
])("a fault of shape names its field: %#", (value, message) => {
  expect(() => toPipelineFile(value)).toThrow(message);
});

test("a field that is given twice, as a merge may leave it, is refused with its place", () => {
  const twice = writePipelineFile(file).replace('"b": 1,', '"a": 1,');
  expect(() => readPipelineFile(twice)).toThrow('gives "a" twice in one object, the second time at line 14, column 9');
  expect(readPipelineFile(JSON.stringify({ ...file, nodes: [node, node] })).nodes).toHaveLength(2);
});

test.each([
  ["a byte order mark and CRLF", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["tabs and blank lines", (text) => `\n${text.replaceAll("  ", "\t")}\n\n`],
  ["escaped letters", (text) => text.replace("ë", "\\u00eb")],
  ["1.0 for 1", (text) => text.replace('"format": 1', '"format": 1.0')],
])("a file saved with %s is the same file", (_, resave) => {
  expect(readPipelineFile(new TextEncoder().encode(resave(writePipelineFile(file))))).toEqual(file);
});

test("5,000 nodes are read, and one more is not acceptable", () => {
  expect(toPipelineFile({ ...file, nodes: Array(5000).fill(node) }).nodes).toHaveLength(5000);
  expect(() => toPipelineFile({ ...file, nodes: Array(5001).fill(node) })).toThrow(
    expect.objectContaining({ status: 422, code: "too-many-nodes" }),
  );
});

test("a long list of bad items is refused at its first", () => {
  expect(() => toPipelineFile({ ...file, edges: Array(1_000_000).fill({}) })).toThrow(
    /^`edges\[0\].from` is required.$/,
  );
});

test("the written text does not depend on the order of the format's keys, and keeps the order of the user's", () => {
  const { id, ...rest } = node;
  const shuffled = { edges: file.edges, nodes: [{ ...rest, id }], name: file.name, format: 1 };
  expect(writePipelineFile(shuffled)).toBe(`${JSON.stringify(file, null, 2)}\n`);
});

test("a file with any one part replaced is refused with a Fault, or read with nothing lost", () => {
  const changes = fc.constantFrom(
    ...["format", "name", "nodes", "edges", "settings", "notes", "other"].map((name) => (value) => ({
      ...file,
      [name]: value,
    })),
    ...["id", "position", "config", "pinned"].map((name) => (value) => ({
      ...file,
      nodes: [{ ...node, [name]: value }],
    })),
    (value) => ({ ...file, models: { Order: { schema: value } } }),
  );
  fc.assert(
    fc.property(changes, fc.jsonValue(), (change, value) => {
      const text = quoteLongNumbers(JSON.stringify(change(value)));
      let read: unknown;
      try {
        read = readPipelineFile(text);
      } catch (error) {
        expect(error).toBeInstanceOf(Fault);
        return;
      }
      expect(read).toEqual(JSON.parse(text));
    }),
    { seed: 3, numRuns: 1000 },
  );
});
