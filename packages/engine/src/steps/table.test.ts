import { expect, test } from "vitest";
import { ADMIN, DAY, finish, numbers, onEachStore, sequence } from "../../test/rig.ts";

const using = (op, more = {}) => ({ type: "table", table: "t", key: "k", op, ...more });
const reporting = (op, more?) => sequence({ row: using(op, more), done: finish("{{ [row.found, row.value] }}") });
const counted = (rig) => rig.rows("tallies").find(({ id }) => id === "rows t")?.amount ?? 0;

onEachStore((newRig) => {
  const player = (rig) => async (op, more?) => {
    const { output, error } = await rig.run(await rig.start(await rig.publish(reporting(op, more))));
    return error?.code ?? output;
  };

  test("each operation says whether the row was there, and one that fails changes nothing", async () => {
    const rig = newRig();
    const play = player(rig);
    for (const [op, value, gives] of [
      ["get", undefined, [false, null]],
      ["add", undefined, [false, 1]],
      ["add", -3, [true, -2]],
      ["create", 9, [true, -2]],
      ["append", 1, "wrong-value"],
      ["add", "{{ 'x' }}", "wrong-value"],
      ["set", "{{ 'x'.repeat(300000) }}", "value-too-large"],
      ["take", undefined, [true, -2]],
      ["append", [1], [false, [[1]]]],
      ["append", 2, [true, [[1], 2]]],
      ["set", null, [true, null]],
      ["add", 1, "wrong-value"],
      ["take", undefined, [true, null]],
      ["create", undefined, [false, true]],
    ])
      expect(await play(op, value === undefined ? {} : { value }), op).toEqual(gives);
    expect([counted(rig), rig.errors]).toEqual([1, []]);
  });

  test("runs that share a batch each get a number of their own", async () => {
    const rig = newRig();
    const id = await rig.publish(reporting("add"));
    const runs = await Promise.all(numbers(20).map(() => rig.start(id)));
    const given = await Promise.all(runs.map(async (run) => (await rig.run(run)).output[1]));
    expect(given.sort((a, b) => a - b)).toEqual(numbers(20).map((n) => n + 1));
  });

  test("a row is gone when it expires, before its timer fires, and the timer frees it", async () => {
    const rig = newRig();
    const play = player(rig);
    const keepFor = { value: 1, unit: "days" };
    await play("add", { keepFor });
    rig.skip(DAY - 1);
    expect(await play("add")).toEqual([true, 2]);
    rig.skip(1);
    expect(await play("add", { keepFor })).toEqual([false, 1]);
    await rig.pass(DAY);
    expect([rig.rows("shared"), counted(rig)]).toEqual([[], 0]);
  });

  test("a test run reads the real row and changes a copy, which is deleted with it", async () => {
    const rig = newRig();
    await rig.engine.setRows("t", [{ key: "k", value: 41 }]);
    const real = rig.rows("shared");
    const done = finish("{{ [taken.value, after.found] }}");
    const draft = sequence({ added: using("add"), taken: using("take"), after: using("get"), done });
    const { runId, output } = await rig.engine.startRun({ pipeline: "p", by: ADMIN, payload: {}, draft });
    expect(output).toEqual([42, false]);
    await rig.engine.erase("runs", [runId]);
    expect([rig.rows("shared"), counted(rig)]).toEqual([real, 1]);
  });

  test("a table is deleted in slices, and one with a longer name stays", async () => {
    const rig = newRig({ slice: { rows: 2 } });
    const rows = numbers(5).map((value) => ({ key: `k${value}`, value }));
    for (const table of ["t", "t2"]) await rig.engine.setRows(table, rows);
    await rig.engine.deleteTable("t");
    expect([rig.rows("shared").length, counted(rig)]).toEqual([5, 0]);
  });

  test("large rows expire by the slice's bytes", async () => {
    const rig = newRig({ slice: { bytes: 4 * 2 ** 20, milliseconds: 1e9 } });
    const rows = numbers(20).map((key) => ({ key: `${key}`, value: "x".repeat(250_000), keepFor: DAY }));
    await rig.engine.setRows("t", rows);
    expect(await rig.widestCommit(() => rig.pass(DAY))).toBeLessThanOrEqual(17);
    expect([rig.rows("shared"), counted(rig)]).toEqual([[], 0]);
  });

  test("rows that are overwritten are loaded a slice at a time, and keep their expiry", async () => {
    const rig = newRig({ slice: { bytes: 4 * 2 ** 20 } });
    const rows = numbers(20).map((key) => ({ key: `${key},"value":`, value: { a: 0, value: key } }));
    const before = await rig.engine.setRows(
      "t",
      rows.map((row) => ({ ...row, keepFor: DAY })),
    );
    const begin = rig.store.begin.bind(rig.store);
    let widest = 0;
    rig.store.begin = async (options) => {
      const transaction = await begin(options);
      const load = (queries) => {
        widest = Math.max(widest, queries.length);
        return transaction.load(queries);
      };
      return { ...transaction, load };
    };
    expect(await rig.engine.setRows("t", rows)).toEqual(before.map((row) => ({ ...row, revision: 2 })));
    expect(widest).toBeLessThanOrEqual(4);
  });

  test("a table of large rows is deleted by the slice's bytes", async () => {
    const rig = newRig({ slice: { bytes: 4 * 2 ** 20 } });
    const value = "x".repeat(250_000);
    await rig.engine.setRows(
      "t",
      numbers(20).map((key) => ({ key: `${key}`, value })),
    );
    expect(await rig.widestCommit(() => rig.engine.deleteTable("t"))).toBe(4);
    expect([rig.rows("shared"), counted(rig)]).toEqual([[], 0]);
  });
});
