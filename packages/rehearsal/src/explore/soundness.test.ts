import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Engine } from "@signalbox/engine";
import { isLive } from "@signalbox/model";
import { NODE_DEFINITIONS } from "@signalbox/nodes";
import { openSqliteStore } from "@signalbox/store";
import { expect, test } from "vitest";
import { Chance } from "../../../simulation/src/chance.ts";
import { addPeople } from "../../../simulation/src/people.ts";
import { KEYS, makePipeline, PIPELINES, SIGNALS } from "../../../simulation/src/pipelines.ts";
import { explore, filesInPlay, signalsWithRole } from "../index.ts";

const SEEDS = Number(process.env.REHEARSAL_SEEDS ?? 40);
const FIRST_SEED = Number(process.env.REHEARSAL_FIRST_SEED ?? 1);
const ORDERS = 8;
const CLEARANCE = 20;
const BY = { kind: "token", name: "admin" };
const PAYLOAD = { key: "a" };

/** Makes the output tell how each wait and call ended, so that two ends are alike only if the paths to them are. */
function telling(file) {
  const nodes = file.nodes.map((node) =>
    node.type === "finish" ? { ...node, config: { output: { at: node.id, vars: "{{ vars }}" } } } : node,
  );
  const edges = [];
  for (const { id, type } of file.nodes) {
    const field = type === "wait-for-any" ? "winner" : type.includes("wait") ? "timedOut" : undefined;
    if (!field) continue;
    nodes.push({ id: `${id}Note`, type: "set", config: { values: { [id]: `{{ ${id}.${field} }}` } } });
    edges.push({ from: id, to: `${id}Note` }, { from: `${id}Note`, to: "all" });
  }
  if (edges.length === 0) return { ...file, nodes };
  nodes.push({ id: "all", type: "join" }, { id: "told", type: "finish", config: { output: "{{ vars }}" } });
  return { ...file, nodes, edges: [...edges, ...file.edges, { from: "all", to: "told" }] };
}

function subjectOf(chance) {
  const files = new Map(PIPELINES.map((id, rank) => [id, telling(makePipeline(chance, rank, false))]));
  const id = chance.pick(PIPELINES);
  const signals = new Map(SIGNALS.map((name) => [name, { params: [] }]));
  return {
    id,
    file: files.get(id),
    others: files,
    registry: NODE_DEFINITIONS,
    declarations: { signals, models: new Map() },
  };
}

/** One run on the engine as the server has it, on SQLite, among signals, answers, results and pauses drawn by chance. */
async function playByChance(subject, { assumptions }, chance) {
  const folder = mkdtempSync(join(tmpdir(), "signalbox-rehearsal-"));
  let now = Date.UTC(2030, 0, 1);
  const store = await openSqliteStore({ folder, now: () => now });
  const calls = [];
  const run = () => new Promise((resolve) => calls.push(resolve));
  const engine = new Engine({
    nodes: NODE_DEFINITIONS,
    store,
    alarm: null,
    linkTo: () => "link",
    random: chance.fraction,
    calls: { capacity: { network: 100, code: 100 }, run },
  });
  const lateness = chance.pick([0, 2]);
  /** Lets time pass as on a server that is up, whose timers may be a little late. It ends clear of any deadline. */
  async function idle(length) {
    const until = now + length;
    for (;;) {
      await new Promise(setImmediate);
      await engine.tick();
      const dueAt = (await store.nextDue()).dueAt ?? Number.POSITIVE_INFINITY;
      if (dueAt > Math.max(now, until) + CLEARANCE) break;
      now = dueAt + lateness;
    }
    now = Math.max(now, until);
    return length;
  }
  try {
    const files = filesInPlay(subject);
    await addPeople(engine);
    for (const name of SIGNALS) await engine.declareSignal(name, { params: [] });
    for (const [id, file] of files) await engine.publish(id, file, BY, { checked: true });
    // An exploration is of one run, and says which signals it leaves to the pipelines.
    const outside = SIGNALS.filter((signal) => !assumptions.includes(`Only the pipelines given send ${signal}.`));
    const starters = [...files.values()].flatMap((file) => signalsWithRole(file, NODE_DEFINITIONS, "start", "session"));
    const { runId } = await engine.startRun({ pipeline: subject.id, payload: PAYLOAD, by: BY });
    const events = [];
    for (;;) {
      events.push(await idle(chance.between(100, chance.pick([400, 400, 15_000]))));
      const state = await engine.read.run(runId);
      if (!isLive(state.status) || events.length > 200) return { ...state, events };
      const signal = chance.any(outside);
      const kind = chance.pick(["emit", "answer", "nothing"]);
      const wait = chance.any(state.waits.filter((one) => one.kind === "budget" || outside.includes(one.answerWith)));
      if (calls.length > 0 && chance.oneIn(2)) {
        const result = chance.oneIn(3) ? { error: { code: "code-failed", message: "No" } } : { outputs: { result: 1 } };
        events.push(result);
        calls.splice(chance.between(0, calls.length - 1), 1)[0](result);
      } else if (kind === "emit" && signal) {
        const fields = { signal, key: chance.pick([...KEYS, undefined]), ...(starters.includes(signal) && { runId }) };
        events.push(fields);
        await engine.emit([fields], BY);
      } else if (kind === "answer" && wait) {
        events.push(`answer ${wait.node} with ${wait.answerWith}`);
        await engine.answer(runId, { signal: wait.answerWith, wait: wait.id }, BY);
      }
    }
  } finally {
    await engine.stop();
    await store.close();
    rmSync(folder, { recursive: true });
  }
}

const isUnknown = (value) => typeof value === "string" && value.includes("⟨");

function fits(explored, real) {
  if (isUnknown(explored) || explored === real) return true;
  if (!(explored instanceof Object && real instanceof Object)) return false;
  return Object.keys({ ...explored, ...real }).every((name) => fits(explored[name], real[name]));
}

const endOf = ({ status, output = null, error }) => ({ status, output, code: error?.code, node: error?.node });

test(
  "whatever the order of events, the server's engine ends a run as one of a complete exploration's outcomes",
  async () => {
    const misses = [];
    const ends = new Set();
    let complete = 0;
    for (let seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
      const chance = new Chance(seed);
      const subject = subjectOf(chance);
      // An expression on unknown data is taken not to throw.
      if (JSON.stringify([...filesInPlay(subject).values()]).includes("Math.random")) continue;
      const exploration = await explore(subject, { payload: PAYLOAD, effort: 600 });
      if (!exploration.complete) continue;
      complete++;
      for (let order = 0; order < ORDERS; order++) {
        const real = await playByChance(subject, exploration, chance);
        // Nobody here resumes the budget of a run that this one calls.
        if (isLive(real.status)) continue;
        ends.add(`${seed} ${JSON.stringify(endOf(real))}`);
        if (exploration.outcomes.some((outcome) => fits(endOf(outcome), endOf(real)))) continue;
        misses.push({ seed, end: endOf(real), events: real.events });
        break;
      }
    }
    expect(misses).toEqual([]);
    expect(complete).toBeGreaterThan(SEEDS / 4);
    expect(ends.size).toBeGreaterThan(1.2 * complete);
  },
  60_000 + SEEDS * 1000,
);
