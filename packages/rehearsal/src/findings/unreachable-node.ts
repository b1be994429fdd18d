import type { Fact } from "../explore/results.ts";
import type { Rehearsal } from "../in-memory/rehearsal.ts";

/**
 * The first node of each part that no path reaches. Unless every path was tried, those are only the parts that no edge
 * leads to. What hangs on a Timeout, Error or Undo pin is there for when things go wrong, and never counts.
 */
export function unreachableNodes(rehearsal: Rehearsal, reached: ReadonlySet<string>, everyPathTried: boolean): Fact[] {
  const outline = rehearsal.outline();
  const wired = outline.from(outline.entries.map(({ id }) => id));
  const safetyNets = [...reached].flatMap((node) =>
    outline.targets(node, (pin) => pin === "timeout" || pin === "error" || pin === "undo"),
  );
  const excused = everyPathTried ? outline.from(safetyNets.filter((node) => !reached.has(node))) : wired;
  const left = new Set([...outline.nodes.keys()].filter((node) => !reached.has(node) && !excused.has(node)));
  const followers = new Set([...left].flatMap((node) => outline.targets(node)));
  const facts: Fact[] = [];
  for (const node of [...left].sort((a, b) => Number(followers.has(a)) - Number(followers.has(b)))) {
    if (!left.has(node)) continue;
    const behind = [...outline.from([node])].filter((other) => left.delete(other)).length - 1;
    const others = behind > 0 ? `, nor ${behind === 1 ? "the node" : `the ${behind} nodes`} after it` : "";
    const advice = wired.has(node) ? "What leads to it never happens." : "Wire it to a step that runs, or remove it.";
    const message = `No path reaches ${outline.quoted(node)}${others}. ${advice}`;
    facts.push({ code: "unreachable-node", pipeline: rehearsal.subject.id, node, message });
  }
  return facts;
}
