import type { Engine } from "@signalbox/engine";
import type { Chance } from "./chance.ts";
import type { Disk } from "./disk.ts";
import type { Ledger } from "./ledger.ts";
import type { Machine } from "./machine.ts";
import type { World } from "./world.ts";

/** What commands and invariants see of the history that is being played. */
export interface Situation {
  readonly world: World;
  readonly chance: Chance;
  readonly disk: Disk;
  readonly ledger: Ledger;
  readonly machine: Machine;
  readonly engine: Engine;
  /** The commands that a client may send again. */
  readonly repeatable: (() => void)[];
  /** The machine on which a publish is under way. */
  publishing: Machine | undefined;
  versionOf(pipeline: string): number;
  log(...parts: unknown[]): void;
  fail(error: unknown): void;
}
