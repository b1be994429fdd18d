/* A run that was moved to other versions has a journal in which each entry has the names of its own version. */
import type { RunMove } from "./run.ts";

export type Moves = readonly Readonly<RunMove>[];

/** What a node is called after these moves, or null if its name has gone to another. */
export const nameAfter = (moves: Moves, name: string): string | null =>
  moves.reduce<string | null>(
    (now, { nodes }) => (now !== null && Object.hasOwn(nodes, now) ? (nodes[now] ?? null) : now),
    name,
  );

/** The moves that came after an entry. The first of them left the version that the entry was made in. */
export const movesAfter = (moves: Moves = [], seq: number): Moves => moves.filter((move) => seq <= move.seq);

/** The entries with the names that their nodes have after all these moves. */
export function underLatestNames<Entry extends { seq: number; node: string | null }>(
  entries: Entry[],
  moves: Moves = [],
): Entry[] {
  if (moves.length === 0) return entries;
  return entries.map((entry) =>
    entry.node === null
      ? entry
      : { ...entry, node: nameAfter(movesAfter(moves, entry.seq), entry.node) ?? `${entry.node} (replaced)` },
  );
}
