import { expect, test } from "vitest";
import { ADMIN, finish, graph, numbers, onEachStore, request, sequence, set, wait } from "../../test/rig.ts";

const list = request({ method: "GET", paging: { by: "page" } });
const listing = sequence({ list, done: finish("{{ list.items }}") });
const itemsOf = (page) => numbers(20).map((index) => `item ${index} of page ${page}`.padEnd(40));
const FAILURE = { error: { code: "http-status", message: "404" }, noEffect: true };

async function answer(rig, from, to, isLast = false) {
  for (let page = from; page <= to; page++) {
    const nextPage = isLast && page === to ? null : { number: page + 1 };
    await rig.endCall(rig.calls.length - 1, { outputs: { items: itemsOf(page), nextPage } });
  }
}
const allOf = (pages) => numbers(pages).flatMap((index) => itemsOf(index + 1));

onEachStore((newRig) => {
  test("a retry goes on at the page that failed, and what was gathered is cleared away", async () => {
    const rig = newRig();
    const run = await rig.launch(listing);
    await answer(rig, 1, 9);
    await rig.endCall(9, FAILURE);
    rig.engine = rig.newEngine();
    await rig.engine.retry(run, ADMIN);
    expect(rig.calls[10].input).toEqual({ page: { number: 10 } });
    await answer(rig, 10, 12, true);
    expect([await rig.output(run), rig.leftovers()]).toEqual([allOf(12), []]);
  });

  test("a cancel, or an error that is handled, leaves nothing of the pages behind", async () => {
    const rig = newRig();
    const cancelled = await rig.launch(listing);
    await answer(rig, 1, 9);
    expect(rig.rows("pages")).not.toEqual([]);
    await rig.cancel(cancelled);
    const handled = await rig.launch(sequence({ list, done: finish("{{ list.error.code }}") }, "list:error -> done"));
    await answer(rig, 1, 9);
    await rig.endCall(rig.calls.length - 1, FAILURE);
    expect([await rig.output(handled), rig.leftovers()]).toEqual(["http-status", []]);
  });

  test("a late page costs what an early one does", async () => {
    const rig = newRig();
    await rig.launch(listing);
    const early = await rig.traffic(() => answer(rig, 1, 30));
    await answer(rig, 31, 200);
    expect(await rig.traffic(() => answer(rig, 201, 230))).toBeLessThan(early * 1.2);
  });

  test("a run that moves to another version finishes its list as it began it", async () => {
    const rig = newRig();
    const version = (url) => sequence({ list: { ...list, url }, done: finish("{{ list.items }}") });
    const run = await rig.launch(version("{{ secrets.url }}"));
    const { pipeline } = await rig.run(run);
    await rig.publish(version("https://new.test/"), pipeline);
    await rig.engine.move(run, await rig.engine.orderMove(pipeline, {}, ADMIN));
    await answer(rig, 1, 3, true);
    const urls = rig.calls.map((call) => call.config({ url: "https://old.test/" }).url);
    expect([urls, await rig.output(run)]).toEqual([Array(3).fill("https://old.test/"), allOf(3)]);
  });

  test("a list that is begun anew leaves nothing of its first pages behind", async () => {
    const rig = newRig();
    const anew = await rig.launch(listing);
    await answer(rig, 1, 9);
    await rig.endCall(9, FAILURE);
    const { pipeline } = await rig.run(anew);
    const longer = { ...list, paging: { by: "page", maxPages: 2000 } };
    await rig.publish(sequence({ list: longer, done: finish("{{ list.items }}") }), pipeline);
    await rig.engine.move(anew, await rig.engine.orderMove(pipeline, {}, ADMIN));
    await rig.engine.retry(anew, ADMIN);
    await answer(rig, 1, 2, true);
    expect([await rig.output(anew), rig.leftovers()]).toEqual([allOf(2), []]);
  });

  test("nor does one whose run is cancelled as it is retried", async () => {
    const rig = newRig();
    const run = await rig.launch(listing);
    await answer(rig, 1, 9);
    await rig.endCall(9, FAILURE);
    await Promise.all([rig.engine.retry(run, ADMIN), rig.cancel(run)]);
    expect([await rig.status(run), rig.calls.length, rig.leftovers()]).toEqual(["cancelled", 10, []]);
  });

  test("a list that is skipped leaves nothing of its pages behind", async () => {
    const rig = newRig();
    const run = await rig.launch(listing);
    await answer(rig, 1, 9);
    await rig.endCall(9, FAILURE);
    await rig.engine.skip(run, { outputs: { items: [] } }, ADMIN);
    expect([await rig.output(run), rig.leftovers()]).toEqual([[], []]);
  });

  test("every page is asked for as the first was, though a variable has changed since", async () => {
    const rig = newRig();
    const headers = { key: "{{ secrets.key }} {{ vars.n }}" };
    const nodes = { start: { type: "manual" }, one: set({ n: 1 }), list: { ...list, headers } };
    const run = await rig.launch(
      graph({ ...nodes, hold: wait("S"), two: set({ n: 2 }) }, "start -> one -> list", "one -> hold -> two"),
    );
    await rig.answer(run, "S");
    await answer(rig, 1, 1);
    expect(rig.calls.map((call) => call.config({ key: "k" }).headers.key)).toEqual(["k 1", "k 1"]);
  });
});
