import { ApiError } from "@signalbox/client";
import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createDocumentStore } from "../draft/document-store.ts";
import { createAutosave } from "./autosave.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const named = (name) => ({ format: 1, name, nodes: [], edges: [] });
const failure = (status, detail = "") => new ApiError({ status, code: "fault", detail });
const pass = (ms) => vi.advanceTimersByTimeAsync(ms);
const LATENCY = 100;

/** A draft behind a slow network that can drop requests or replies, and one browser's storage. */
function createWorld() {
  const world = { draft: named("first"), revision: 1, network: "up", kept: undefined, stalled: [] };
  const travel = () => new Promise((resolve) => setTimeout(resolve, LATENCY));
  const server = {
    async save(file, ifRevision) {
      await (world.network === "stalls" ? new Promise((resolve) => world.stalled.push(resolve)) : travel());
      if (world.network === "down") throw failure(0);
      if (file.name === "too long") throw failure(400, "The name is too long.");
      if (ifRevision !== world.revision) throw failure(412);
      const saved = Object.assign(world, { draft: file, revision: world.revision + 1 }).revision;
      await travel();
      if (world.network !== "up") throw failure(0);
      return { revision: saved };
    },
    async load() {
      if (world.network !== "up") throw failure(0);
      return { draft: structuredClone(world.draft), revision: world.revision };
    },
  };
  world.saveElsewhere = (name) => Object.assign(world, { draft: named(name), revision: world.revision + 1 });
  world.recover = (order = (requests) => requests) => {
    world.network = "up";
    for (const arrive of order(world.stalled.splice(0))) arrive();
  };
  world.open = (left) => {
    let alive = true;
    const whileAlive =
      (call) =>
      (...args) =>
        new Promise((resolve, reject) => {
          if (!alive) return;
          args.at(-1).signal?.addEventListener("abort", () => reject(new Error("aborted")));
          call(...args).then(resolve, reject);
        });
    const backup = {
      take() {
        const { kept } = world;
        world.kept = undefined;
        return kept;
      },
      keep: (unsaved) => Boolean(alive && Object.assign(world, { kept: structuredClone(unsaved) })),
      clear: () => alive && Object.assign(world, { kept: undefined }),
    };
    const opened = { draft: structuredClone(world.draft), revision: world.revision };
    const store = createDocumentStore(opened.draft);
    const autosave = createAutosave(
      store,
      opened,
      { save: whileAlive(server.save), load: whileAlive(server.load) },
      backup,
    );
    left?.autosave.handOver(opened.revision);
    autosave.recover();
    const stop = autosave.start();
    autosave.notice(opened);
    return {
      autosave,
      stop,
      type: (name) => store.change({ file: named(name) }),
      shown: () => store.getState().file.name,
      state: () => autosave.state.getState(),
      close() {
        autosave.leave();
        alive = false;
      },
    };
  };
  return world;
}

test("opening a pipeline saves nothing", async () => {
  const world = createWorld();
  world.open().close();
  await pass(10_000);
  expect(world.revision).toBe(1);
});

test("the last keystroke reaches the server, however requests, replies and pages are lost", async () => {
  const steps = fc.array(fc.constantFrom("type", "type", "up", "down", "loses replies", "reopen", 50, 150, 320, 2100), {
    maxLength: 25,
  });
  await fc.assert(
    fc.asyncProperty(steps, async (chosen) => {
      const world = createWorld();
      let [tab, last] = [world.open(), "first"];
      for (const [index, step] of chosen.entries()) {
        if (typeof step === "number") await pass(step);
        else if (step === "type") {
          last = `edit ${index}`;
          tab.type(last);
        } else if (step === "reopen") {
          tab.close();
          await pass(2 * LATENCY);
          tab = world.open();
        } else world.network = step;
      }
      world.network = "up";
      await pass(10_000);
      expect([world.draft.name, tab.shown(), tab.state().is, world.kept]).toEqual([last, last, "saved", undefined]);
      tab.close();
    }),
    { seed: 5, numRuns: 500 },
  );
});

test("a page that closes while its last save is in flight, and is opened again at once, meets no conflict", async () => {
  const world = createWorld();
  const first = world.open();
  first.type("sent");
  await pass(350);
  first.type("typed since");
  first.close();
  const second = world.open();
  await pass(10_000);
  expect([world.draft.name, second.state().is]).toEqual(["typed since", "saved"]);
});

test.each([
  ["keeps its own", false, "mine"],
  ["loads the other", true, "theirs"],
])("a stale tab overwrites nothing until it %s", async (_, loads, kept) => {
  const world = createWorld();
  const tab = world.open();
  world.saveElsewhere("theirs");
  tab.type("mine");
  await pass(10_000);
  const { is, theirs } = tab.state();
  expect([is, world.draft.name, await tab.autosave.flush()]).toEqual(["stale", "theirs", undefined]);
  tab.autosave.resolve(theirs, loads ? theirs.draft : undefined);
  await pass(10_000);
  expect([tab.state().is, world.draft.name, tab.shown()]).toEqual(["saved", kept, kept]);
});

test("edits left from last time do not overwrite what someone has saved since", async () => {
  const world = createWorld();
  const first = world.open();
  world.network = "down";
  first.type("mine");
  first.close();
  await pass(1000);
  world.network = "up";
  world.saveElsewhere("theirs");
  const second = world.open();
  await pass(10_000);
  expect([second.shown(), second.state().is, world.draft.name]).toEqual(["mine", "stale", "theirs"]);
});

test("a draft that the server refuses says why, and is saved once it is put right", async () => {
  const world = createWorld();
  const tab = world.open();
  tab.type("too long");
  await pass(10_000);
  expect(tab.state()).toEqual({ is: "refused", reason: "The name is too long." });
  tab.type("short");
  await pass(10_000);
  expect([tab.state().is, world.draft.name]).toEqual(["saved", "short"]);
});

test("a save that hangs says so, and is sent again until it gets through", async () => {
  const world = createWorld();
  const tab = world.open();
  world.network = "stalls";
  tab.type("mine");
  const flushed = tab.autosave.flush();
  await pass(9000);
  expect([tab.state().is, await flushed, world.kept.file.name]).toEqual(["unanswered", undefined, "mine"]);
  world.network = "up";
  await pass(10_000);
  expect([tab.state().is, world.draft.name]).toEqual(["saved", "mine"]);
});

test("one's own slow saves are never a conflict, whenever they arrive and however the page was left", async () => {
  const steps = fc.array(fc.constantFrom("type", "reload", "come back", 350, 11_000), { maxLength: 7 });
  await fc.assert(
    fc.asyncProperty(steps, fc.boolean(), async (chosen, newestFirst) => {
      const world = createWorld();
      let [tab, last] = [world.open(), "first"];
      world.network = "stalls";
      for (const [index, step] of chosen.entries()) {
        if (typeof step === "number") await pass(step);
        else if (step === "type") {
          last = `edit ${index}`;
          tab.type(last);
        } else if (step === "reload") {
          tab.close();
          tab = world.open();
        } else {
          tab.stop();
          tab = world.open(tab);
        }
      }
      world.recover((requests) => (newestFirst ? requests.reverse() : requests));
      await pass(60_000);
      tab.autosave.notice(world);
      expect([world.draft.name, tab.shown(), tab.state().is, world.kept]).toEqual([last, last, "saved", undefined]);
      tab.close();
    }),
    { seed: 7, numRuns: 400 },
  );
});
