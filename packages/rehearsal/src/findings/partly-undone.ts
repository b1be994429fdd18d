import type { Finding, Outcome } from "../explore/results.ts";
import type { Rehearsal } from "../in-memory/rehearsal.ts";

/** The nodes whose effect is left at an end at which another's is undone. Each is shown by the shortest such end. */
export function partlyUndone(rehearsal: Rehearsal, outcomes: Outcome[]): Omit<Finding, "summary">[] {
  const outline = rehearsal.outline();
  const isLeft = (node: string) => {
    const definition = outline.definition(node);
    const { config = {} } = outline.node(node);
    const canUndo = definition.hasEffects && definition.pins(config).some(({ name }) => name === "undo");
    return canUndo && !definition.onlyReads?.(config) && outline.targets(node, (pin) => pin === "undo").length === 0;
  };
  const findings = new Map<string, Omit<Finding, "summary">>();
  for (const { events } of outcomes) {
    const path = events.flatMap((event) => event.path);
    const undone = path.find(({ kind }) => kind === "undo")?.node;
    if (!undone) continue;
    for (const { kind, node, pin } of path.slice(
      0,
      path.findIndex((entry) => entry.kind === "undoing"),
    )) {
      if (kind !== "step" || pin === "error" || node === null || findings.has(node) || !isLeft(node)) continue;
      const [first, second] = [undone, node].map((id) => outline.node(id).label ?? id);
      const message = `The run can end with "${first}" undone and "${second}" left as it is. Wire the Undo pin of "${second}", or move it after the last step that can fail.`;
      findings.set(node, { code: "partly-undone", pipeline: rehearsal.subject.id, node, message, events });
    }
  }
  return [...findings.values()];
}
