import { dataUnderNewNames } from "@signalbox/model";
import { graph } from "@signalbox/testing/pipelines";
import { expect, test } from "vitest";
import { NODE_DEFINITIONS } from "../registry.ts";
import { planRename, readersOf } from "./rename.ts";

const params = (...names) => names.map((name) => ({ name, type: "string" }));
const DECLARED = {
  signals: new Map(Object.entries({ Paid: { params: params("by") }, Sent: { params: params("by") } })),
  models: new Map(),
  published: new Map(),
};
const follow = (rename, home, id = "main", file = home) =>
  planRename({ ...(rename.signal ? {} : { pipeline: "main" }), ...rename }, home, DECLARED, NODE_DEFINITIONS).follow(
    id,
    file,
  );
const starting = (name, nodes) => graph({ start: { type: "manual", params: params(name) }, ...nodes });
const finishing = (output) => ({ done: { type: "finish", output } });

test.each([
  ["{{ start?.payload?.id.trim() }}", "no", "{{ start?.payload?.no.trim() }}"],
  ["{{ (start['payload'])['id'] }}", "no", `{{ (start['payload'])["no"] }}`],
  ["{{ start.payload?.id + start.payload.id }}", "a b", '{{ start.payload?.["a b"] + start.payload["a b"] }}'],
  ["start.payload.id {{ [].map(start => start.payload.id) }} {{ run.id }}", "no", undefined],
])("only the parameter's name changes in %s", (output, to, expected = output) => {
  const { file } = follow({ kind: "parameter", from: "id", to }, starting("id", finishing(output)));
  expect(file.nodes).toEqual(starting(to, finishing(expected)).nodes);
});

test("a parameter is followed through variables, and a variable of the same name stays", () => {
  const reading = (name) =>
    starting(name, {
      keep: { type: "set", values: { all: "{{ start.payload }}", id: `{{ start.payload.${name} }}` } },
      ...finishing(`{{ vars.all.${name} }} {{ vars.id }}`),
    });
  const { file, toCheck } = follow({ kind: "parameter", from: "id", to: "no" }, reading("id"));
  expect([file.nodes, toCheck]).toEqual([reading("no").nodes, []]);
  const held = (name) => ({ start: { payload: { [name]: 1 } }, vars: { all: { [name]: 1 }, id: 1 } });
  expect(dataUnderNewNames(held("id"), {}, file)).toEqual(held("no"));
});

test("the pinned sample follows, and renaming back gives the file as it was", () => {
  const before = starting("id", finishing("{{ start.payload.id }}"));
  before.nodes[0].pinned = { payload: { id: "a", other: 1 } };
  const { file } = follow({ kind: "parameter", from: "id", to: "no" }, before);
  expect(file.nodes[0].pinned).toEqual({ payload: { no: "a", other: 1 } });
  expect(follow({ kind: "parameter", from: "no", to: "id" }, file).file).toEqual(before);
});

test("callers follow a parameter and a returned field, and callers of other pipelines do not", () => {
  const callee = (returned) =>
    graph({
      start: { type: "manual", params: params("id"), returns: params(returned) },
      ...finishing({ [returned]: "x" }),
    });
  const caller = (taken, returned) =>
    graph({
      call: { type: "call-pipeline", pipeline: "main", payload: { [taken]: "a" } },
      other: { type: "call-pipeline", pipeline: "other", payload: { id: "a" } },
      ...finishing(`{{ call.output.${returned} }} {{ other.output.id }}`),
    });
  const inCaller = (kind) =>
    follow({ kind, from: "id", to: "no" }, callee("id"), "caller", caller("id", "id")).file.nodes;
  expect([inCaller("parameter"), inCaller("return")]).toEqual([caller("no", "id").nodes, caller("id", "no").nodes]);
  expect(follow({ kind: "return", from: "id", to: "no" }, callee("id")).file.nodes).toEqual(callee("no").nodes);
});

test("a variable is renamed in every node that sets or reads it", () => {
  const counting = (name) =>
    graph({
      first: { type: "set", values: { [name]: 0, other: 1 } },
      more: { type: "set", values: { [name]: `{{ vars.${name} + vars.other }}` } },
      open: { type: "set", values: "{{ JSON.parse('{}') }}" },
    });
  expect(follow({ kind: "variable", from: "n", to: "count" }, counting("n")).file.nodes).toEqual(
    counting("count").nodes,
  );
  expect(() => follow({ kind: "variable", from: "n", to: "other" }, counting("n"))).toThrow(/already a variable/);
  expect(() => follow({ kind: "variable", from: "m", to: "k" }, counting("n"))).toThrow(/no variable "m"/);
});

test("a row's readers follow its label, from and to the name of its signal", () => {
  const gathering = (as) =>
    graph({
      all: { type: "wait-for-multiple", signals: [{ signal: "Paid", ...(as && { as }) }, { signal: "Sent" }] },
      ...finishing(`{{ all.arrived.${as ?? "Paid"}.by }} {{ all.payload.${as ?? "Paid"}.by }}`),
    });
  const { file } = follow({ kind: "label", node: "all", from: "Paid", to: "money" }, gathering());
  expect(file.nodes).toEqual(gathering("money").nodes);
  expect(follow({ kind: "label", node: "all", from: "money", to: "Paid" }, file).file).toEqual(gathering());
});

const FIELD = { kind: "field", signal: "Paid", from: "by", to: "payer" };

test("a signal's field is followed in its senders and readers, through loops, and not in another signal's", () => {
  const using = (name) =>
    graph({
      send: { type: "emit-signal", signal: "Paid", payload: { [name]: "a" } },
      other: { type: "emit-signal", signal: "Sent", payload: { by: `{{ paid.payload.${name} }}` } },
      paid: { type: "long-wait", signal: "Paid" },
      sent: { type: "long-wait", signal: "Sent" },
      many: { type: "wait-for-multiple", signal: "Paid", keys: ["a"] },
      each: { type: "for-each", items: "{{ Object.values(many.payload) }}" },
      ...finishing(`{{ each.item.${name} }} {{ sent.payload.by }}`),
    });
  const { file } = follow(FIELD, using("by"));
  expect(file.nodes).toEqual(using("payer").nodes);
  const held = (name) => ({ many: { payload: { a: { [name]: 1 } } } });
  expect(dataUnderNewNames(held("by"), {}, file)).toEqual(held("payer"));
});

test.each([
  [{ type: "http-request", body: "{{ paid.payload }}" }, /uses all of paid.payload/],
  [{ type: "emit-signal", signal: "Paid", payload: "{{ { by: 'a' } }}" }, /one expression/],
  [{ type: "finish", output: "{{ race.payload.by }}" }, /can now be "by" or "payer"/],
])("what cannot be rewritten is listed: %j", (node, message) => {
  const race = { type: "wait-for-any", branches: [{ signal: "Paid" }, { signal: "Sent" }] };
  const { toCheck } = follow(FIELD, graph({ paid: { type: "long-wait", signal: "Paid" }, race, node }));
  expect(toCheck).toEqual([{ node: "node", message: expect.stringMatching(message) }]);
});

test("another pipeline's emit follows a wait, unless it also reaches another of that name", () => {
  const hold = { type: "long-wait", signal: "Paid" };
  const aimed = (config, others) => {
    const sender = graph({ send: { type: "emit-signal", signal: "Paid", node: "hold", ...config }, ...others });
    const { file, toCheck } = follow({ kind: "node", from: "hold", to: "payment" }, graph({ hold }), "sender", sender);
    return [file.nodes[0].config.node, toCheck.length];
  };
  expect([aimed({}), aimed({ pipeline: "main" }, { hold }), aimed({ pipeline: "other" }), aimed({}, { hold })]).toEqual(
    [
      ["payment", 0],
      ["payment", 0],
      ["hold", 0],
      ["hold", 1],
    ],
  );
});

test("the readers of a parameter are the nodes that would follow it", () => {
  const file = starting("id", { idle: { type: "join" }, ...finishing("{{ start.payload.id }}") });
  expect(readersOf(file, { kind: "parameter", pipeline: "main", from: "id" }, DECLARED, NODE_DEFINITIONS)).toEqual([
    "done",
  ]);
});
