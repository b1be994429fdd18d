import type { Edge } from "@signalbox/model";
import { isTrigger } from "../definition.ts";
import { closestName, suggestion } from "../parts/spelling.ts";
import type { Graph } from "./graph.ts";
import type { NodeFacts } from "./node-facts.ts";

/** A list's rows give pins, so while it is wrong the node's pins are not known. */
const pinsInDoubt = ({ definition, faulty }: NodeFacts): boolean =>
  [...faulty].some((field) => definition?.fields[field]?.control?.kind === "list");

/** Checks both ends of every edge. Gives, for each node, the pins that its author wired or meant to. */
export function checkEdges(graph: Graph): Map<string, Set<string>> {
  const wired = new Map<string, Set<string>>();
  const reported = new Set<string>();
  const reportOnce = (subject: string[], code: string, node: string | null, message: () => string) => {
    const id = JSON.stringify([code, ...subject]);
    if (!reported.has(id)) graph.report(code, node, message());
    reported.add(id);
  };

  const checkEnd = (id: string, other: string, verb: string) => {
    if (graph.has(id)) return;
    reportOnce([id], "unknown-node", graph.has(other) ? other : null, () => {
      const meant = graph.guess(id);
      return `An edge ${verb} "${id}", but no node has that name. ${meant ? `Did you mean "${meant}"?` : "Remove the edge."}`;
    });
  };

  const pinMeant = ({ from, pin = "out" }: Edge): string => {
    const source = graph.sound(from);
    if (!source || source.pins.has(pin) || pinsInDoubt(source)) return pin;
    reportOnce([from, pin], "unknown-pin", from, () => {
      return `An edge leaves "${from}" by the pin "${pin}", which it does not have. ${suggestion(pin, [...source.pins], "pins")}`;
    });
    return closestName(pin, ["timeout"]) ?? pin;
  };

  for (const edge of graph.file.edges) {
    const { from, to } = edge;
    checkEnd(from, to, "comes from");
    checkEnd(to, from, "leads to");
    const target = graph.sound(to)?.definition;
    if (target && isTrigger(target)) {
      reportOnce(
        [to],
        "unknown-pin",
        to,
        () => `"${to}" is a trigger, so no edge can lead into it. Remove the edge from "${from}".`,
      );
    }
    wired.set(from, (wired.get(from) ?? new Set<string>()).add(pinMeant(edge)));
  }
  return wired;
}
