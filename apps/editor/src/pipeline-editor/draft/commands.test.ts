import { NODE_DEFINITIONS } from "@signalbox/nodes";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { edgeId } from "../../graph/wiring.ts";
import { createCommands } from "./commands.ts";
import { createDocumentStore } from "./document-store.ts";
import { createEditor } from "./editor.ts";
import { fixesFor } from "./fixes.ts";
import { fragmentOf } from "./fragment.ts";

const NONE = { signals: new Map(), models: new Map() };
const ORIGIN = { x: 0, y: 0 };

const renameNode = (commands, from, to) => commands.rename({ kind: "node", pipeline: "main", from, to }, NONE);

function fileOf(nodes, ...wires) {
  return {
    format: 1,
    name: "Test",
    nodes: Object.entries(nodes).map(([id, [type, config]], index) => ({
      id,
      type,
      position: { x: index * 304, y: 0 },
      ...(config && { config }),
    })),
    edges: wires.map((wire) => {
      const [, from, pin, to] = wire.match(/(\w+)(?:\.(\w+))? > (\w+)/);
      return { from, ...(pin && { pin }), to };
    }),
  };
}

const approval = () =>
  fileOf(
    {
      start: ["manual"],
      hold: ["long-wait", { signal: "Approved", key: "{{ start.payload.id }}", timeout: { value: 2, unit: "days" } }],
      done: ["finish", { output: { by: "{{ hold.payload.by }}" } }],
    },
    "start > hold",
    "hold > done",
  );

function open(file = approval()) {
  const clock = { now: 0 };
  const store = createDocumentStore(file, () => clock.now);
  return {
    clock,
    store,
    commands: createCommands("main", store),
    file: () => store.getState().file,
    node: (id) => store.getState().file.nodes.find((node) => node.id === id),
    wires: () => store.getState().file.edges.map(({ from, pin, to }) => `${from}${pin ? `.${pin}` : ""} > ${to}`),
  };
}

describe("undo", () => {
  test("typing in one field is one step, and a pause or another field begins the next", () => {
    const { commands, clock, node } = open();
    for (const text of ["P", "Pa", "Paid"]) commands.setConfig("hold", ["signal"], text);
    commands.setConfig("hold", ["timeout", "value"], 3);
    clock.now += 60_000;
    commands.setConfig("hold", ["timeout", "value"], 30);
    const afterUndo = () => {
      commands.undo();
      return [node("hold").config.signal, node("hold").config.timeout.value];
    };
    expect([afterUndo(), afterUndo(), afterUndo()]).toEqual([
      ["Paid", 3],
      ["Paid", 2],
      ["Approved", 2],
    ]);
  });

  test("an edit that changes nothing is no step and keeps what can be redone", () => {
    const { commands, store } = open();
    commands.setName("Other");
    commands.undo();
    commands.setConfig("hold", ["signal"], "Approved");
    commands.setConfig("start", ["absent", "deeper"], undefined);
    commands.move({ nodes: new Map([["start", ORIGIN]]) });
    commands.removeSelection();
    expect([store.getState().past.length, store.getState().future.length]).toEqual([0, 1]);
  });

  test("any edits can be undone to the first file and redone to the last", () => {
    let renames = 0;
    const edits = [
      (commands) => commands.addNode(NODE_DEFINITIONS.get("delay"), ORIGIN),
      (commands, id) => commands.removeNodes([id]),
      (commands, id) => id !== "gone" && renameNode(commands, id, `${id}x${++renames}`),
      (commands, id) => commands.setConfig(id, ["key"], id),
      (commands, id) => commands.connect({ from: "start", to: id }),
      (commands) => commands.addNote(ORIGIN),
      (commands) => [commands.selectAll(), commands.duplicateSelection()],
    ];
    const steps = fc.array(fc.tuple(fc.constantFrom(...edits), fc.nat()), { maxLength: 10 });
    fc.assert(
      fc.property(steps, (chosen) => {
        const { commands, file } = open();
        for (const [edit, pick] of chosen) edit(commands, file().nodes[pick % file().nodes.length]?.id ?? "gone");
        const last = file();
        expect(new Set(last.nodes.map(({ id }) => id)).size).toBe(last.nodes.length);
        for (const _ of chosen) commands.undo();
        expect(file()).toEqual(approval());
        for (const _ of chosen) commands.redo();
        expect(file()).toBe(last);
      }),
      { seed: 1 },
    );
  });
});

describe("config", () => {
  test("an edit shares every other node with the file before it", () => {
    const { commands, file } = open();
    const before = file();
    commands.setConfig("hold", ["timeout", "value"], 5);
    expect(file().nodes.map((node, index) => node === before.nodes[index])).toEqual([true, false, true]);
    expect(file().edges).toBe(before.edges);
  });

  test("a field called __proto__ is an ordinary field", () => {
    const { commands, node } = open();
    commands.setConfig("done", ["output", "__proto__"], 1);
    expect(JSON.stringify(node("done").config.output)).toBe('{"by":"{{ hold.payload.by }}","__proto__":1}');
  });

  test("a case's wire follows its name, through an empty one, and goes with its row", () => {
    const cases = [
      { name: "small", equals: 1 },
      { name: "large", equals: 2 },
    ];
    const { commands, wires } = open(
      fileOf(
        { pick: ["switch", { value: 1, cases }], a: ["finish"], b: ["finish"] },
        "pick.small > a",
        "pick.large > b",
      ),
    );
    for (const name of ["", "t", "tiny"]) commands.setConfig("pick", ["cases", 0, "name"], name);
    expect(wires()).toEqual(["pick.tiny > a", "pick.large > b"]);
    commands.setConfig("pick", ["cases", 0], undefined);
    expect(wires()).toEqual(["pick.large > b"]);
  });

  test("a data wire is written into its field, and removing the wire empties the field", () => {
    const { commands, node } = open();
    commands.connectData({ from: "start", output: ["payload", "order no"], to: "hold", input: ["key"] });
    expect(node("hold").config.key).toBe('{{ start.payload["order no"] }}');
    commands.removeWires(["data:hold/key"]);
    expect(node("hold").config).not.toHaveProperty("key");
  });
});

describe("renaming", () => {
  test("rewrites edges, references and the selection, but not code", () => {
    const file = approval();
    file.nodes.push({ id: "script", type: "code", config: { code: "return '{{ hold }}'", input: "{{ hold.url }}" } });
    const { commands, node, wires, store } = open(file);
    commands.select(["hold"]);
    renameNode(commands, "hold", "approval");
    expect(wires()).toEqual(["start > approval", "approval > done"]);
    expect(node("done").config.output.by).toBe("{{ approval.payload.by }}");
    expect(node("script").config).toEqual({ code: "return '{{ hold }}'", input: "{{ approval.url }}" });
    expect([...store.getState().selection.nodes]).toEqual(["approval"]);
  });

  test.each([
    ["done", /already called/],
    ["", /needs a name/],
    ["vars", /meaning of its own/],
    ["my wait", /letters, digits/],
  ])("refuses %j and says why", (name, reason) => {
    const { commands, file } = open();
    expect(() => renameNode(commands, "hold", name)).toThrow(reason);
    expect(file()).toEqual(approval());
  });
});

describe("an emit that is only to a node", () => {
  const PAID = { signal: "Paid" };
  const aimed = (target, config) =>
    open(fileOf({ hold: target, emit: ["emit-signal", { ...PAID, node: "hold", ...config }] }));

  test.each([
    ["follows a wait for its signal", ["long-wait", PAID], {}, true],
    ["follows a handler of its signal", ["on-signal", PAID], {}, true],
    ["follows any node, if it is only to this pipeline", ["long-wait", {}], { pipeline: "main" }, true],
    ["stays if it is to another pipeline", ["long-wait", PAID], { pipeline: "other" }, false],
    ["stays if the node waits for another signal", ["long-wait", { signal: "Sent" }], {}, false],
    ["stays if the node only emits its signal", ["emit-signal", PAID], {}, false],
  ])("%s", (_, target, config, follows) => {
    const { commands, file, node } = aimed(target, config);
    commands.paste(file(), ORIGIN);
    expect(node("emit2").config.node).toBe(follows ? "hold2" : "hold");
    expect(node("emit").config.node).toBe("hold");
    renameNode(commands, "hold", "payment");
    expect(node("emit").config.node).toBe(follows ? "payment" : "hold");
    expect(node("emit2").config.node).toBe(follows ? "hold2" : "hold");
  });

  test("keeps its aim when it is duplicated without that node", () => {
    const { commands, node } = aimed(["long-wait", PAID], { pipeline: "main" });
    commands.select(["emit"]);
    commands.duplicateSelection();
    expect(node("emit2").config.node).toBe("hold");
  });
});

describe("chains", () => {
  const nodes = { a: ["manual"], b: ["delay"], c: ["delay"], d: ["finish"], e: ["fail"], ask: ["if"] };

  test.each([
    ["a chain is healed across all that is deleted", ["a > b", "b > c", "c > d"], ["b", "c"], ["a > d"]],
    ["an error branch is not healed into the chain", ["a > b", "b.error > e", "b > d"], ["b"], ["a > d"]],
    ["a choice is not healed into parallel branches", ["a > ask", "ask.true > d", "ask.false > e"], ["ask"], []],
    ["a deleted cycle ends", ["a > b", "b > c", "c > b"], ["b", "c"], []],
    ["healing makes no second copy of a wire", ["a > b", "b > d", "a > d"], ["b"], ["a > d"]],
  ])("%s", (_, before, deleted, after) => {
    const { commands, wires } = open(fileOf(nodes, ...before));
    commands.removeNodes(deleted);
    expect(wires()).toEqual(after);
  });

  test("a splice keeps the order of parallel branches", () => {
    const { commands, wires } = open(fileOf(nodes, "a > d", "a > e"));
    commands.splice(edgeId({ from: "a", to: "d" }), "ask");
    expect(wires()).toEqual(["a > ask", "ask.true > d", "a > e"]);
  });
});

describe("pasting", () => {
  test("remaps the ids that are taken and the references to them, and keeps references to the outside", () => {
    const { commands, store, file, node, wires } = open();
    commands.select(["hold", "done"]);
    commands.paste(fragmentOf(file(), store.getState().selection), { x: 0, y: 400 });
    expect(wires().at(-1)).toBe("hold2 > done2");
    expect(node("done2").config.output.by).toBe("{{ hold2.payload.by }}");
    expect(node("hold2")).toMatchObject({ position: { x: 0, y: 400 }, config: { key: "{{ start.payload.id }}" } });
    expect([...store.getState().selection.nodes]).toEqual(["hold2", "done2"]);
  });

  test("brings the declarations that do not exist here", () => {
    const { commands, file } = open();
    const signals = { Known: { params: [] }, New: { params: [] } };
    commands.paste({ ...approval(), signals }, ORIGIN, { ...NONE, signals: new Map([["Known", { params: [] }]]) });
    expect(Object.keys(file().signals)).toEqual(["New"]);
  });

  test("is refused past the limit on nodes", () => {
    const { commands } = open();
    const nodes = Array.from({ length: 4998 }, (_, index) => ({ id: `n${index}`, type: "join" }));
    expect(() => commands.paste({ ...approval(), nodes }, ORIGIN)).toThrow(/at most 5,000/);
  });
});

describe("each fix removes its problem in one undo step", () => {
  const twice = fileOf({ start: ["manual"], done: ["finish"] });
  twice.nodes.push({ id: "done", type: "finish" });
  test.each([
    ["timeout-unhandled", approval(), 2],
    ["no-trigger", fileOf({ done: ["finish"] }), 1],
    ["unknown-node", fileOf({ start: ["manual"] }, "start > gone"), 1],
    ["unknown-pin", fileOf({ start: ["manual"], done: ["finish"] }, "start.nope > done"), 1],
    ["unknown-node-type", fileOf({ start: ["manual"], odd: ["teleport"] }), 1],
    ["duplicate-id", twice, 1],
  ])("%s", (code, file, count) => {
    const { view, commands, store } = createEditor("test", file, NONE);
    const find = () => view.getState().problems.find((problem) => problem.code === code);
    const fixes = fixesFor(find(), file);
    expect(fixes).toHaveLength(count);
    for (const fix of fixes) {
      fix.apply(commands);
      expect(find()).toBeUndefined();
      commands.undo();
      expect(store.getState().file).toBe(file);
    }
  });
});
