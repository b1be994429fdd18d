import { EventEmitter } from "node:events";
import { setImmediate } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { LiveTurns } from "./live-turns.ts";
import { RunStreams } from "./run-streams.ts";

test("the pieces that many turns say in one turn of the event loop reach a reader together", async () => {
  const runId = "a".repeat(16);
  const read = {
    glance: async () => ({ run: { status: "running", version: 1 } }),
    fileOfRun: async () => ({ nodes: [{ id: "agent", type: "agent" }] }),
    journal: async () => ({ entries: [], more: false }),
  };
  const [liveTurns, stopping] = [new LiveTurns(), new AbortController()];
  const streams = new RunStreams({
    ...{ liveTurns, stopping: stopping.signal, secretKey: "k".repeat(64), options: {}, log: console },
    engine: { read, onNotice: () => () => {} },
  });
  const writes = [];
  const outgoing = Object.assign(new EventEmitter(), {
    writeHead: () => ({ flushHeaders() {} }),
    write: (text) => writes.push(text),
    end() {},
  });
  const secrets = { clearUpTo: ({ length }) => length };
  const turns = [1, 2, 3, 4, 5, 6].map((park) =>
    liveTurns.begin({ id: `${runId}-1${park}`, runId, node: "agent" }, secrets),
  );
  for (const turn of turns) turn.say("a");
  const incoming = { method: "GET", socket: new EventEmitter() };
  streams.reply({ incoming, outgoing }, runId, 0, { scopes: ["edit"] });
  await vi.waitFor(() => expect(writes).toHaveLength(1));

  // As with sockets, promises settle between these, but the event loop does not turn.
  await Promise.all(turns.map((turn) => setImmediate().then(() => turn.say("b"))));
  await vi.waitFor(() => expect(writes.join("").match(/"text":"b"/g)).toHaveLength(6));
  stopping.abort();
  expect(writes.length).toBeLessThanOrEqual(3);
});

test("the readers of one run share each read of it", async () => {
  let [status, notify] = ["running", undefined];
  const read = {
    glance: vi.fn(async () => ({ run: { status, version: 1 } })),
    fileOfRun: vi.fn(async () => ({ nodes: [] })),
  };
  const onNotice = (listener) => {
    notify = listener;
    return () => {};
  };
  const streams = new RunStreams({
    ...{
      liveTurns: new LiveTurns(),
      stopping: new AbortController().signal,
      secretKey: "k",
      options: {},
      log: console,
    },
    engine: { read, onNotice },
  });
  const end = vi.fn();
  for (let reader = 0; reader < 10; reader++) {
    const outgoing = Object.assign(new EventEmitter(), { writeHead: () => ({ flushHeaders() {} }), write() {}, end });
    const incoming = { method: "GET", socket: new EventEmitter() };
    streams.reply({ incoming, outgoing }, "run", 0, { scopes: ["edit"] });
  }
  await vi.waitFor(() => expect(read.fileOfRun).toHaveBeenCalledTimes(10));
  status = "completed";
  notify({ runs: ["run"] });
  await vi.waitFor(() => expect(end).toHaveBeenCalledTimes(10));
  expect(read.glance).toHaveBeenCalledTimes(2);
});
