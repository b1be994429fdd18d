// A call is entered once and goes on once, in a run of its own. Nodes can be extracted if they behave like that too.
import { type Edge, Fault } from "@signalbox/model";
import type { Graph } from "../check/graph.ts";
import type { NodeFacts } from "../check/node-facts.ts";
import { signalUses, variablesOf } from "../graph/facts.ts";
import { upstreamOf } from "../graph/wires.ts";
import { aimOf } from "./node-names.ts";

export const cannotExtract = (reason: string) => new Fault("not-extractable", reason);

const pinOf = ({ pin }: Edge) => pin ?? "out";
const pathsRead = ({ templates }: NodeFacts) =>
  [...templates.values()].flatMap(({ references }) => references.map(({ path }) => path));

function edgesBy(edges: Edge[], keyOf: (edge: Edge) => string): Map<string, Edge[]> {
  const groups = new Map<string, Edge[]>();
  for (const edge of edges) if (!groups.get(keyOf(edge))?.push(edge)) groups.set(keyOf(edge), [edge]);
  return groups;
}
const byPin = (edges: Edge[]) => [...edgesBy(edges, (edge) => `${edge.from}.${pinOf(edge)}`).values()];

function requireMovable(graph: Graph, ids: ReadonlySet<string>, pipelineId: string): void {
  const { file, registry } = graph;
  const uses = signalUses(file, registry);
  const sessions = new Set(uses.flatMap(({ role, signal }) => (role === "session" ? signal : [])));
  const inSession = uses.find(({ node, role, signal }) => ids.has(node) && role !== "emit" && sessions.has(signal));
  if (inSession) throw cannotExtract(`"${inSession.node}" takes the signals of this run's session. Leave it out.`);
  const undoable = file.edges.find((edge) => ids.has(edge.from) && pinOf(edge) === "undo");
  if (undoable) throw cannotExtract(`"${undoable.from}" is undone when this run fails, so it must stay here.`);
  for (const { node, definition } of graph.nodes) {
    const aim = aimOf(node, pipelineId, file.nodes, registry);
    if (aim !== undefined && ids.has(aim) && (node.config?.pipeline || node.config?.runId))
      throw cannotExtract(`"${node.id}" sends its signal to "${aim}" in this pipeline. Leave "${aim}" out.`);
    if (!ids.has(node.id)) continue;
    const does =
      (definition?.trigger && "is a trigger of this pipeline") ||
      (definition?.completesRun && "completes this run") ||
      (definition?.does === "respond" && "answers this run's request");
    if (does) throw cannotExtract(`"${node.id}" ${does}, so it must stay here. Leave it out of the selection.`);
  }
}

function requireOwnVariables(graph: Graph, ids: ReadonlySet<string>, entry: string): void {
  const namesSet = ({ node }: NodeFacts) => Object.keys(variablesOf(node, graph.registry));
  const namesRead = (facts: NodeFacts) => pathsRead(facts).flatMap(([root, name]) => (root === "vars" ? [name] : []));
  const own = new Set(graph.nodes.filter(({ node }) => ids.has(node.id)).flatMap(namesSet));
  const earlier = [
    ...upstreamOf({ edges: graph.file.edges.filter(({ from, to }) => !ids.has(from) || !ids.has(to)) }, entry),
  ];
  const isRepeated = earlier.some((id) => ids.has(id) || graph.sound(id)?.definition?.iterationPin);
  const apart = "A called pipeline has variables of its own.";
  for (const facts of graph.nodes) {
    const [{ id }, read, set] = [facts.node, namesRead(facts), namesSet(facts)];
    if (read.includes(undefined) && (ids.has(id) || own.size > 0))
      throw cannotExtract(`"${id}" reads all of vars. ${apart}`);
    const shared = ids.has(id) ? undefined : [...read, ...set].find((name) => own.has(String(name)));
    if (shared !== undefined)
      throw cannotExtract(`The selection sets the variable "${shared}", which "${id}" uses too. ${apart}`);
    const carried = ids.has(id) && isRepeated ? set.find((name) => read.includes(name)) : undefined;
    if (carried !== undefined)
      throw cannotExtract(`"${id}" carries the variable "${carried}" from one pass to the next. ${apart}`);
  }
}

/** Each pass through the selection must come to its way out exactly once, or fail. */
function requireOnePassage(graph: Graph, ids: ReadonlySet<string>, entry: string, next: string): void {
  const leaving = edgesBy(graph.file.edges, ({ from }) => from);
  const reached = (first: string[], passes: (edge: Edge) => boolean) => {
    const found = new Set(first);
    for (const id of found)
      for (const edge of ids.has(id) ? (leaving.get(id) ?? []) : []) if (passes(edge)) found.add(edge.to);
    return [...found];
  };
  const isOutside = (id: string) => !ids.has(id);
  // What leaves by these pins runs beside its node, which goes on by another.
  const besideAt = (id: string) => ["waiting", graph.sound(id)?.definition?.iterationPin];
  const isOnward = (edge: Edge) => !besideAt(edge.from).includes(pinOf(edge));
  for (const id of reached([entry], isOnward)) {
    const facts = ids.has(id) ? graph.sound(id) : undefined;
    if (!facts) continue;
    const edges = leaving.get(id) ?? [];
    const wired = new Set(edges.map(pinOf));
    const ways = facts.definition?.pins(facts.node.config ?? {}) ?? [];
    // A wait goes on from Out when the pin that it would take has no wire.
    const waitsFor = facts.definition?.waitsFor;
    const spare = ["error", "undo", ...besideAt(id), ...(waitsFor === "first" ? ["out"] : [])];
    const open =
      waitsFor && wired.has("out") ? undefined : ways.find(({ name }) => !wired.has(name) && !spare.includes(name));
    if (open)
      throw cannotExtract(`A branch ends at the ${open.label} pin of "${id}", but a call would go on to "${next}".`);
    for (const group of byPin(edges)) {
      const [first] = group as [Edge];
      const targets = group.map(({ to }) => to);
      if (!isOnward(first) && reached(targets, () => true).some(isOutside))
        throw cannotExtract(`Select the whole branch on the pin "${pinOf(first)}" of "${id}" too.`);
      const isFork = isOnward(first) && targets.length > 1 && !targets.every(isOutside);
      if (isFork && reached(targets, ({ from }) => graph.sound(from)?.definition?.does !== "join").some(isOutside))
        throw cannotExtract(`Branches start side by side at "${id}". Select them up to the Join at which they meet.`);
    }
  }
}

/** The selection's first node, the edges by which it is left (one for each pin), and the nodes that come next. */
export function extractableFlow(graph: Graph, ids: ReadonlySet<string>, pipelineId: string) {
  const { edges } = graph.file;
  requireMovable(graph, ids, pipelineId);
  const entering = edges.filter(({ from, to }) => !ids.has(from) && ids.has(to));
  const led = new Set(edges.map(({ to }) => to));
  const [entry, second] = new Set([...entering.map(({ to }) => to), ...[...ids].filter((id) => !led.has(id))]);
  if (entry === undefined) throw cannotExtract("No wire leads into the selection, so it has no first step.");
  if (second !== undefined)
    throw cannotExtract(`The selection begins at both "${entry}" and "${second}", but a call has one way in.`);
  if (entering.length > 1 && graph.sound(entry)?.definition?.does === "join")
    throw cannotExtract(`"${entry}" joins branches of this pipeline, so it must stay here. Leave it out.`);

  const ways = byPin(edges.filter(({ from, to }) => ids.has(from) && !ids.has(to)));
  const targetsOf = (way: Edge[] = []) => way.map(({ to }) => to);
  const next = targetsOf(ways[0]);
  const other = ways.find((way) => targetsOf(way).join() !== next.join());
  if (other) {
    const [one, another] = [next, targetsOf(other)].map((targets) => targets.join('" and "'));
    throw cannotExtract(`The selection goes on either to "${one}" or to "${another}", but a call has one way on.`);
  }
  if (next[0] !== undefined) requireOnePassage(graph, ids, entry, next[0]);
  requireOwnVariables(graph, ids, entry);
  return { entry, exits: ways.map(([first]) => first as Edge), next };
}
