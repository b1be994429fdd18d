import { ownerOf, type RunRow, type TableName } from "@signalbox/engine";
import { Fault, isLive, type Json } from "@signalbox/model";
import { missedSignals } from "../findings/missed-signal.ts";
import { payloadsAfterTimeout } from "../findings/payload-after-timeout.ts";
import { ENGINE_IDS, type Rehearsal } from "../in-memory/rehearsal.ts";
import { closed } from "../unknown/open-objects.ts";
import { mapTexts, symbol, withoutStamps } from "../unknown/symbols.ts";
import { earlySignals } from "./early-signals.ts";
import { type Fingerprint, fingerprint, quietPipelines } from "./fingerprint.ts";
import { type Observer, Trace } from "./observer.ts";
import type { Move, Outside } from "./outside.ts";
import type { Ending, Happening } from "./results.ts";
import type { Attempt, State, Transition } from "./states.ts";
import { describeTimers, fire, type Timer } from "./timers.ts";

/** Of one move. Each condition on unknown data that follows from it doubles them. */
const MOST_ATTEMPTS = 2048;

const HISTORY: TableName[] = ["journal", "firings", "audit", "terms"];

const OF_RUNS: TableName[] = ["runs", "waits", "calls", "frames", "pages", "questions", "tasks"];

const plain = (value: Json): Json =>
  mapTexts(closed(value), (text) => withoutStamps(text).replace(ENGINE_IDS, symbol("id")));

/** The states that the engine can be in, and the transitions between them. Each is worked out once, when asked for. */
export class StateGraph {
  readonly start: State;
  /** A measure of the work done so far: about one for each small transition. */
  effort = 0;
  /** By signal, the keys that the pipelines have emitted and those that they have waited for. */
  readonly traffic = new Map<string, { emitted: Set<Json>; awaited: Set<Json> }>();
  private readonly quiet: ReadonlySet<string>;
  private readonly states = new Map<string, State>();

  constructor(
    private readonly rehearsal: Rehearsal,
    private readonly observer: Observer,
    private readonly outside: Outside,
    private readonly payload: Json | undefined,
    /** Gives others a turn, and says whether to go on. */
    private readonly mayGoOn: () => Promise<boolean>,
  ) {
    this.quiet = quietPipelines(rehearsal);
    this.start = this.capture(fingerprint(rehearsal, this.quiet, []), [], 0);
  }

  get size(): number {
    return this.states.size;
  }

  async byOutside(from: State): Promise<Transition[]> {
    const known = from.transitions.get("");
    if (known) return known;
    this.restore(from);
    const transitions: Transition[] = [];
    for (const move of from === this.start ? this.outside.starts(this.payload) : this.outside.moves()) {
      transitions.push(...(await this.tryEveryWay(from, move, [])));
    }
    from.transitions.set("", transitions);
    return transitions;
  }

  async byTimers(from: State, indexes: number[]): Promise<Transition[]> {
    const known = from.transitions.get(indexes.join());
    if (known) return known;
    this.restore(from);
    const timers = indexes.map((index) => from.timers[index] as Timer);
    const transitions = await this.tryEveryWay(
      from,
      { ...describeTimers(this.rehearsal, timers), actions: [] },
      timers,
    );
    from.transitions.set(indexes.join(), transitions);
    return transitions;
  }

  /** Makes a move with each guess about unknown data, and with each signal that could have come early. */
  private async tryEveryWay(from: State, move: Move, timers: Timer[]): Promise<Transition[]> {
    const transitions: Transition[] = [];
    const tried = new Map<State | Ending, Set<string | null | undefined>>();
    const attempts: Attempt[] = [{ early: [], ways: [], settled: 0 }];
    for (const [count, attempt] of attempts.entries()) {
      if (count === MOST_ATTEMPTS) this.observer.leaveOut(`Too many paths part at once after: ${move.text}.`);
      if (count === MOST_ATTEMPTS || !(await this.mayGoOn())) break;
      const transition = await this.play(from, move, timers, attempt);
      const { trace } = this.observer;
      for (const [index, { ways }] of trace.guesses.entries()) {
        if (index < attempt.ways.length) continue;
        const before = trace.guesses.slice(0, index).map(({ way }) => way);
        for (let way = 1; way < ways; way++) attempts.push({ ...attempt, ways: [...before, way] });
      }
      if (!transition) continue;
      transitions.push(transition);
      // Payloads that lead to one state need not each be followed by every mix of further early signals.
      const lastEarly = tried.get(transition.to) ?? new Set();
      if (lastEarly.has(attempt.early.at(-1)?.node)) continue;
      tried.set(transition.to, lastEarly.add(attempt.early.at(-1)?.node));
      attempts.push(
        ...earlySignals(this.rehearsal, this.outside, this.observer, from, attempt, "status" in transition.to),
      );
    }
    return transitions;
  }

  private async play(from: State, move: Move, timers: Timer[], attempt: Attempt): Promise<Transition | undefined> {
    const { rehearsal } = this;
    const trace = new Trace(attempt.ways, new Map(from.decided));
    this.observer.trace = trace;
    this.restore(from);
    for (const { actions } of attempt.early) for (const action of actions) await rehearsal.perform(action);
    const early = this.backdate(from, 0);
    // One that moved a run did not come early: it is a move of its own.
    if (early.length < attempt.early.length || rehearsal.store.rows("journal").size > 0) return undefined;
    await this.make(move, timers);
    this.effort += 1 + (trace.steps + from.timers.length + from.waits.length) / 40;
    if (trace.cut || early.some((id) => rehearsal.store.rows("saved").has(id))) return undefined;

    this.noteTraffic(trace);
    const path = (await rehearsal.journal()).map(({ kind, node, pin, iteration }) => ({ kind, node, pin, iteration }));
    const { once, ...event } = move;
    const events = attempt.early.map((one): Happening => ({ ...one, assumed: [], path: [] }));
    events.push({ ...event, assumed: trace.assumed, path });
    const { facts, emitted } = missedSignals(rehearsal, this.outside.internal, from, trace);
    facts.push(...payloadsAfterTimeout(rehearsal, trace));
    if (!isLive((rehearsal.runRow() as RunRow).status)) {
      const { status, output = null, error } = await rehearsal.run();
      const to = { status, output: plain(output), error: error && (plain(error) as typeof error) };
      return { events, once, facts, to, timers: [] };
    }
    this.backdate(from, from.age + 1);
    const print = fingerprint(rehearsal, this.quiet, [...emitted, ...[...trace.decided].map(String).sort()]);
    this.effort += print.text.length / 4000;
    const to = this.states.get(print.text) ?? this.capture(print, emitted, from.age + 1);
    const before = new Map(from.timers.map(({ id }, index) => [id, index]));
    const fresh = print.timers.flatMap(({ id }) => (before.has(id) ? [] : id)).sort();
    const places = new Map(fresh.map((id, index) => [id, -1 - index]));
    return { events, once, facts, to, timers: print.timers.map(({ id }) => before.get(id) ?? places.get(id) ?? 0) };
  }

  private async make({ actions }: Move, timers: Timer[]): Promise<void> {
    if (timers.length > 0) await fire(this.rehearsal, timers);
    for (const [index, action] of actions.entries()) {
      try {
        await this.rehearsal.perform(action);
      } catch (thrown) {
        // One of many like actions can close what the rest were meant for.
        if (index > 0 && thrown instanceof Fault) return;
        throw thrown;
      }
    }
  }

  /**
   * A Wait for Any prefers what happened first, which a clock that stands still cannot tell. So signals that were just
   * saved and runs that just ended get `age` for their time. Gives the ids of those signals.
   */
  private backdate(from: State, age: number): string[] {
    const { store } = this.rehearsal;
    for (const row of store.rows("runs").values() as Iterable<RunRow>) {
      if (row.endedAt === store.now) store.rows("runs").set(row.id, { ...row, endedAt: age } as RunRow);
    }
    const fresh = this.rehearsal.rows("saved").filter(({ id }) => !from.ids.has(id));
    for (const row of fresh) this.rehearsal.inspection.backdate(row, age);
    return fresh.map(({ id }) => id);
  }

  private noteTraffic({ seen }: Trace): void {
    const note = (side: "emitted" | "awaited", { signal, key }: { signal: string; key: string | null }) => {
      const traffic = this.traffic.get(signal) ?? { emitted: new Set(), awaited: new Set() };
      this.traffic.set(signal, traffic);
      traffic[side].add(key?.replace(ENGINE_IDS, "") ?? null);
    };
    for (const one of seen) {
      if ("emitted" in one) note("emitted", one);
      else for (const wanted of one.decision.subscriptions) if ("signal" in wanted) note("awaited", wanted);
    }
  }

  private capture({ text, timers, ids }: Fingerprint, emitted: string[], age: number): State {
    const { store, runId } = this.rehearsal;
    for (const rows of OF_RUNS.map((name) => store.rows(name))) {
      for (const id of rows.keys()) if (!ids.has(ownerOf(id))) rows.delete(id);
    }
    const tables = [...store.tables].filter(([name, rows]) => rows.size > 0 && !HISTORY.includes(name));
    const { decided } = this.observer.trace;
    const state = {
      tables,
      runId,
      timers,
      ids,
      emitted,
      decided,
      age,
      waits: this.rehearsal.waits(),
      transitions: new Map(),
    };
    this.states.set(text, state);
    return state;
  }

  private restore({ tables, runId }: State): void {
    const isFixed = (name: TableName) => name === "catalog" || name === "versions";
    this.rehearsal.store.tables = new Map(tables.map(([name, rows]) => [name, isFixed(name) ? rows : new Map(rows)]));
    this.rehearsal.runId = runId;
  }
}
