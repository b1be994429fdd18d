import { expect, test } from "vitest";
import { checkPipeline, NODE_DEFINITIONS } from "../index.ts";
import { followField } from "../refactor/field-names.ts";
import { withNodesRenamed } from "../refactor/node-names.ts";

const declarations = { signals: new Map(), models: new Map() };
const keyedBy = (key, name = "customer") => ({
  format: 1,
  name: "Keyed",
  settings: { concurrency: { limit: 1, key } },
  nodes: [
    { id: "start", type: "manual", config: { params: [{ name, type: "string" }] } },
    { id: "done", type: "finish" },
  ],
  edges: [{ from: "start", to: "done" }],
});

test.each([
  ["{{ start.payload.customer }}/{{ run.metadata.tenant }}", undefined],
  ["{{ start.payload.custmer }}", 'Did you mean "customer"?'],
  ["{{ strat.payload }}", 'Did you mean "start"?'],
  ["{{ done.output }}", "not known before a run begins"],
  ["{{ run.id }}", "not known before a run begins"],
  ["{{ start. }}", "cannot be read"],
  ["customer", "the same for every run"],
])("the concurrency key %s has the problem: %s", (key, words) => {
  const messages = checkPipeline(keyedBy(key), declarations, NODE_DEFINITIONS).map(({ message }) => message);
  expect(messages).toEqual(words ? [expect.stringContaining(words)] : []);
});

test("the key follows a renamed trigger and a renamed parameter", () => {
  const key = "{{ start.payload.customer }}";
  const renamed = withNodesRenamed(keyedBy(key), new Map([["start", "begin"]]), "keyed", NODE_DEFINITIONS);
  const [before, after] = [keyedBy(key), keyedBy(key, "client")].map((file) => ({ file, declarations }));
  const { file } = followField(before, after, { from: "customer", to: "client" }, NODE_DEFINITIONS);
  expect([renamed, file].map(({ settings }) => settings.concurrency.key)).toEqual([
    "{{ begin.payload.customer }}",
    "{{ start.payload.client }}",
  ]);
});
