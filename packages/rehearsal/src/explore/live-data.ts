import type { LiveData } from "@signalbox/engine";
import type { Outline } from "../in-memory/outline.ts";

const known = new WeakMap<Outline, Map<string, LiveData>>();

/** What a run can still read, given the nodes that it is parked at and those that are in line. */
export function liveData(outline: Outline, parked: string[], inLine: string[]): LiveData {
  const answers = known.get(outline) ?? new Map<string, LiveData>();
  known.set(outline, answers);
  const question = `${[...new Set(parked)].sort()} ${inLine}`;
  const answer = answers.get(question);
  if (answer) return answer;

  const handlers = outline.handlers.map(({ id }) => id);
  // A parked node has read all that it will, but for a For Each's `result`.
  const next = parked.flatMap((node) => (outline.definition(node).does === "loop" ? node : outline.targets(node)));
  const paths = [...outline.from([...next, ...inLine, ...handlers])].flatMap((node) => outline.readsOf(node));
  const live: LiveData = new Map();
  for (const [root = "", field] of paths.map(({ path }) => path).sort()) {
    const fields = live.has(root) ? live.get(root) : [];
    live.set(root, field === undefined || !fields ? null : [...new Set([...fields, field])]);
  }
  answers.set(question, live);
  return live;
}
