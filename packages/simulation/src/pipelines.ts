import { type Edge, type JsonObject, type PipelineFile, type PipelineNode, RUN_FAILED } from "@signalbox/model";
import { agentWith } from "./agents.ts";
import { type Chance, weighted } from "./chance.ts";
import { PAGED_REQUEST } from "./paging.ts";
import { ASK_PINS, questionFor } from "./people.ts";

/*
 * Pipelines made by chance. The one of rank n starts on, and handles, only the signals up to the nth, and emits and
 * calls only those of a higher rank. With every cycle counted, all their runs must therefore end.
 */

export const PIPELINES = ["p0", "p1", "p2"];
export const SIGNALS = ["A", "B", "C"];
export const COUNTER = { table: "counters", key: "all" };
export const QUEUES = ["x", "x", "y"];
export const KEYS = ["a", "a", "a", "b"];

/** More waits on one signal than an emit reaches in one commit. */
const CROWD = 201;

export const seconds = (value: number) => ({ value, unit: "seconds" as const });

export const THROTTLES = [
  { name: "slow", limit: 1, per: seconds(10) },
  { name: "pairs", limit: 2, per: seconds(30) },
];

const jobFor = (chance: Chance): JsonObject => ({
  queue: chance.pick(QUEUES),
  input: "{{ start.payload }}",
  ...chance.sometimes(3, { timeout: seconds(chance.pick([10, 60])) }),
  ...chance.sometimes(2, { retry: { attempts: 2 } }),
});

const QUERY = { url: "postgres://any@example.test/", query: "call any()" };

const KINDS = weighted({
  longWait: 6,
  plainWait: 2,
  multiple: 3,
  race: 3,
  raceWithChild: 1,
  delay: 2,
  ask: 3,
  throttle: 3,
  emit: 4,
  child: 2,
  forEach: 3,
  join: 3,
  count: 3,
  call: 3,
  list: 2,
  query: 2,
  job: 3,
  agent: 3,
  cycle: 2,
  finish: 3,
  fail: 2,
  failsAtFirst: 2,
});
type Kind = (typeof KINDS)[number];

const WAIT_PINS = ["out", "out", "out", "timeout", "waiting", "waiting"];

class Sketch {
  readonly nodes: PipelineNode[] = [];
  readonly edges: Edge[] = [];
  /** The pins that a further node may follow. */
  private readonly exits: { from: string; pin: string }[] = [];
  private readonly steps: string[] = [];

  constructor(
    private readonly chance: Chance,
    private readonly rank: number,
  ) {}

  addTriggers(): void {
    const { chance } = this;
    const own = SIGNALS.slice(0, this.rank + 1);
    const style = chance.pick(["manual", "manual", "subscriber", "session", "session"]);
    this.add("manual", {}, [], "start");
    const triggers = style === "manual" ? [] : new Set([chance.pick(own), chance.pick(own)]);
    const times: JsonObject[] = [{ quiet: seconds(5) }, { window: seconds(10) }];
    const batch = { ...chance.pick(times), max: chance.between(1, 3) };
    const more = style === "subscriber" && chance.oneIn(2) ? { batch } : undefined;
    for (const signal of triggers) this.add("receive-signal", { signal, session: style === "session", ...more }, []);
    if (this.rank === 2 && style === "subscriber" && chance.oneIn(2)) {
      this.add("receive-signal", { signal: RUN_FAILED }, []);
    }
    const entries = this.nodes.map(({ id }) => id);
    const first = this.add("set", { values: { key: "{{ run.key ?? start.payload.key ?? 'a' }}" } }, ["out", "out"]);
    for (const from of entries) this.edges.push({ from, to: first });
    for (const signal of own) {
      if (chance.oneIn(style === "session" ? 2 : 5)) this.add("on-signal", { signal }, ["out", "out"]);
    }
  }

  addStep(kind: Kind): void {
    const { chance } = this;
    // The latest pins are the likeliest, which makes chains.
    const exit = chance.pick(chance.oneIn(2) ? this.exits.slice(-5) : this.exits);
    const second = chance.pick(this.exits);
    const entry = this.make(kind);
    this.edges.push({ ...exit, to: entry });
    if (kind === "join" || chance.oneIn(10)) this.edges.push({ ...second, to: entry });
    this.steps.push(entry);
  }

  addCrowd(): void {
    const items = Array.from({ length: CROWD }, (_, index) => index);
    const crowd = this.add("for-each", { items, concurrency: CROWD }, []);
    const member = this.add("long-wait", { signal: "C", key: "a", ...this.patience() }, []);
    this.edges.push({ from: "start", to: crowd }, { from: crowd, pin: "each", to: member });
  }

  /** Chance alone hardly ever makes a child that fails while its own child goes on. */
  addFamily(): void {
    const { chance, rank } = this;
    const pipeline = PIPELINES[rank + 1];
    if (!pipeline) return;
    const call = this.undoable(this.add("call-pipeline", { pipeline, payload: { key: "a" } }, []));
    this.edges.push({ from: "start", to: call });
    if (chance.oneIn(2)) this.edges.push({ from: call, pin: "error", to: this.make("longWait") });
    if (rank === 0 && chance.oneIn(2)) return;
    const pause = this.make(chance.pick(["call", "query", "delay"]));
    this.edges.push(
      { from: "start", to: pause },
      { from: pause, to: this.make(chance.pick(["fail", "failsAtFirst"])) },
    );
  }

  /** An Undo branch with waits, loops and children of its own, in which something often fails. */
  addLongUndo(): void {
    const { chance } = this;
    const effect = this.add("sql", QUERY, []);
    this.edges.push({ from: "start", to: effect }, { from: effect, to: this.make(chance.pick(["fail", "longWait"])) });
    this.exits.splice(0, Number.POSITIVE_INFINITY, { from: effect, pin: "undo" });
    this.steps.length = 0;
    for (let left = chance.between(2, 5); left > 0; left--) this.addStep(chance.pick(KINDS));
    this.addStep(chance.pick(["failsAtFirst", "call"]));
  }

  /** Gives the node at which it is entered. */
  private make(kind: Kind): string {
    const { chance, rank } = this;
    const pipeline = chance.any(PIPELINES.slice(rank + 1));
    const signal = chance.any(SIGNALS.slice(rank + 1));
    const payload = { key: chance.pick(KEYS) };
    const fallible = chance.oneIn(2) ? ["out", "error"] : ["out"];
    if (kind === "plainWait") return this.add("wait-for-signal", { ...this.awaited(), ...this.patience() }, WAIT_PINS);
    if (kind === "multiple") {
      const signals = ["x", "y"].map((as) => ({ ...this.awaited(), as }));
      const byKeys = { signal: chance.pick(SIGNALS), keys: chance.pick([["a", "b"], ["a", "b", "a"], []]) };
      return this.add(
        "wait-for-multiple",
        { ...(chance.oneIn(3) ? byKeys : { signals }), ...this.patience() },
        WAIT_PINS,
      );
    }
    if (kind === "race") return this.addRace(this.awaited());
    if (kind === "raceWithChild" && pipeline) {
      const child = this.add("call-pipeline", { pipeline, payload, wait: false }, []);
      this.edges.push({ from: child, to: this.addRace({ run: `{{ ${child}.runId }}` }) });
      return child;
    }
    if (kind === "ask") return this.add("ask", { ...questionFor(chance), timeout: this.patience().timeout }, ASK_PINS);
    if (kind === "throttle") return this.add("throttle", { ...chance.pick(THROTTLES) }, ["out", "out"]);
    if (kind === "delay") return this.add("delay", { duration: this.patience().timeout }, ["out"]);
    if (kind === "emit" && signal) {
      const options = {
        ...chance.sometimes(2, { waitForCompletion: true, waitTimeout: this.patience().timeout }),
        ...chance.sometimes(8, { cleanup: false }),
        ...chance.sometimes(8, { runId: "{{ run.id }}" }),
      };
      return this.add("emit-signal", { signal, key: chance.pick(KEYS), payload, ...options }, fallible);
    }
    if (kind === "child" && pipeline) return this.undoable(this.add("call-pipeline", { pipeline, payload }, fallible));
    if (kind === "agent")
      return this.undoable(this.add("agent", agentWith(chance, PIPELINES.slice(rank + 1)), fallible));
    if (kind === "forEach") {
      const result = chance.sometimes(4, { result: chance.pick(["{{ vars.key }}", "{{ JSON.parse(vars.key) }}"]) });
      const config = {
        items: chance.pick([[], [1, 2], [1, 2], [1, 2, 3]]),
        concurrency: chance.between(1, 3),
        ...result,
      };
      return this.add("for-each", config, [...fallible, "each", "each", "each"]);
    }
    if (kind === "count") return this.add("table", { ...COUNTER, op: "add" }, ["out"]);
    if (kind === "join") return this.add("join", {}, ["out"]);
    if (kind === "call") return this.undoable(this.add("code", { code: "return 1;" }, fallible));
    if (kind === "list") return this.add("http-request", PAGED_REQUEST, fallible);
    if (kind === "query") return this.undoable(this.add("sql", QUERY, fallible));
    if (kind === "job") return this.undoable(this.add("job", jobFor(chance), fallible));
    if (kind === "cycle" && this.steps.length > 0) {
      const count = this.add("set", { values: { laps: "{{ (vars.laps ?? 0) + 1 }}" } }, []);
      const again = this.add("if", { condition: "{{ vars.laps < 3 }}" }, ["false"]);
      this.edges.push({ from: count, to: again }, { from: again, pin: "true", to: chance.pick(this.steps) });
      return count;
    }
    if (kind === "finish") return this.add("finish", { output: "{{ start.payload }}" }, []);
    if (kind === "fail") return this.add("fail", { message: "As planned" }, []);
    if (kind === "failsAtFirst") {
      return this.add("set", { values: { luck: "{{ JSON.parse(Math.random() < 0.5 ? '1' : '?') }}" } }, ["out"]);
    }
    return this.add("long-wait", { ...this.awaited(), ...this.patience() }, WAIT_PINS);
  }

  private undoable(from: string): string {
    if (this.chance.oneIn(2)) this.edges.push({ from, pin: "undo", to: this.add("code", { code: "return 1;" }, []) });
    return from;
  }

  private addRace(other: JsonObject): string {
    const branches = [
      { name: "x", ...this.awaited() },
      { name: "y", ...other },
    ];
    return this.add("wait-for-any", { branches, ...this.patience() }, [...WAIT_PINS, "x"]);
  }

  private awaited(): JsonObject {
    const key = this.chance.pick([...KEYS, "{{ vars.key ?? 'a' }}", undefined, undefined]);
    return { signal: this.chance.pick(SIGNALS), ...(key && { key }) };
  }

  private patience() {
    return { timeout: seconds(this.chance.pick([10, 20, 60])), continueOnTimeout: true };
  }

  private add(type: string, config: JsonObject, pins: string[], id = `n${this.nodes.length}`): string {
    this.nodes.push({ id, type, config });
    for (const pin of pins) this.exits.push({ from: id, pin });
    return id;
  }
}

interface Shape {
  crowded: boolean;
  nested: boolean;
  undoing: boolean;
}

export function makePipeline(chance: Chance, rank: number, { crowded, nested, undoing }: Shape): PipelineFile {
  const sketch = new Sketch(chance, rank);
  sketch.addTriggers();
  for (let left = chance.between(2, 6); left > 0; left--) sketch.addStep(chance.pick(KINDS));
  if (crowded && rank === 0) sketch.addCrowd();
  if (nested) sketch.addFamily();
  if (undoing) sketch.addLongUndo();
  const concurrency = {
    limit: chance.between(1, 2),
    ...chance.sometimes(2, { queue: chance.between(0, 2) }),
    ...chance.sometimes(2, { key: chance.pick(["{{ run.key }}", "{{ run.key === null }}"]) }),
  };
  const settings = {
    ...chance.sometimes(5, { timeout: seconds(chance.pick([20, 45])) }),
    ...chance.sometimes(8, { undoOnFailure: false }),
    ...chance.sometimes(6, { budget: seconds(15) }),
    ...chance.sometimes(4, { concurrency }),
  };
  return { format: 1, name: `Rank ${rank}`, nodes: sketch.nodes, edges: sketch.edges, settings };
}
