import type { PipelineFile } from "@signalbox/model";
import type { PathEntry } from "../explore/results.ts";

export interface Coverage {
  nodes: { covered: string[]; missed: string[] };
  /** The wired execution pins, each as `node.pin`. */
  pins: { covered: string[]; missed: string[] };
}

/** The nodes that some of these runs came to, and the wired pins that they left on. */
export function coverageOf(file: PipelineFile, paths: readonly PathEntry[][]): Coverage {
  const entries = paths.flat();
  const reached = new Set(entries.map(({ node }) => node));
  const taken = new Set(
    entries.map(({ kind, node, pin }) => (kind === "step" || kind === "undo") && `${node}.${pin ?? kind}`),
  );
  const pins = new Map<string, boolean>();
  for (const { from, pin = "out", to } of file.edges) {
    const name = `${from}.${pin}`;
    // A node starts these branches before it takes its own step, so only their first node tells.
    const isBranch = ["waiting", "each", "notify"].includes(pin) && reached.has(from) && reached.has(to);
    pins.set(name, pins.get(name) || isBranch || taken.has(name));
  }
  const split = (all: string[], isCovered: (name: string) => unknown) => ({
    covered: all.filter(isCovered),
    missed: all.filter((name) => !isCovered(name)),
  });
  return {
    nodes: split(
      file.nodes.map(({ id }) => id),
      (id) => reached.has(id),
    ),
    pins: split([...pins.keys()], (name) => pins.get(name)),
  };
}
