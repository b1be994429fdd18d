import { setImmediate } from "node:timers/promises";
import type { StoreKind } from "./disk.ts";
import { History } from "./history.ts";
import { SEEDS_IN_A_WORLD, World } from "./world.ts";

/** A prime, so that SQLite's turn comes at every place in a world. */
const SEEDS_TO_ONE_ON_SQLITE = 499;

const storeOf = (seed: number): StoreKind =>
  seed % SEEDS_TO_ONE_ON_SQLITE === 0 ? "sqlite" : seed % 2 === 0 ? "memory" : "remote";

export interface Plan {
  seed: number;
  histories: number;
  /** In place of each seed's own. */
  store?: StoreKind;
  log?(...parts: unknown[]): void;
  signal?: AbortSignal;
}

export interface Summary {
  /** Where to go on from. */
  nextSeed: number;
  histories: Record<StoreKind, number>;
  runs: number;
  commands: number;
  commits: number;
  crashes: number;
  failure?: { seed: number; store: StoreKind; error: unknown };
}

/** Plays one history for each seed from the plan's on, and stops at the first that breaks an invariant. */
export async function simulate({ seed: first, histories, store, log = () => {}, signal }: Plan): Promise<Summary> {
  const counts = { histories: { memory: 0, remote: 0, sqlite: 0 }, runs: 0, commands: 0, commits: 0, crashes: 0 };
  let world: World | undefined;
  let seed = first;
  for (; seed < first + histories && !signal?.aborted; seed++) {
    const number = Math.floor(seed / SEEDS_IN_A_WORLD);
    if (world?.number !== number) {
      // Histories never wait for the event loop, which would then hear no signal.
      await setImmediate();
      world = await new World(number).publish();
      log("pipelines", Object.fromEntries(world.files));
    }
    const kind = store ?? storeOf(seed);
    const history = new History(world, seed, kind, log);
    try {
      await history.play();
    } catch (error) {
      return { nextSeed: seed, ...counts, failure: { seed, store: kind, error } };
    }
    counts.histories[kind]++;
    counts.runs += history.disk.rows("runs").length;
    counts.commands += history.ledger.sent.length;
    counts.commits += history.commits;
    counts.crashes += history.crashes;
  }
  return { nextSeed: seed, ...counts };
}
