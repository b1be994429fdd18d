import { type Declarations, Fault, LIMITS, type PipelineFile } from "@signalbox/model";
import { nameSource, withDeclarations, withField, withNodesRenamed } from "@signalbox/nodes";
import { registry } from "../../graph/registry.ts";
import { nodesById, type Point } from "../../graph/wiring.ts";
import { type Change, type Selection, selectionOf } from "./document-store.ts";

/** The selected part of a file, as a pipeline file of its own. With `declarations`, it carries those that it uses. */
export function fragmentOf(file: PipelineFile, selection: Selection, declarations?: Declarations): PipelineFile {
  const notes = file.notes?.filter((note) => selection.notes.has(note.id)) ?? [];
  const fragment: PipelineFile = {
    format: 1,
    name: file.name,
    nodes: file.nodes.filter((node) => selection.nodes.has(node.id)),
    edges: file.edges.filter((edge) => selection.nodes.has(edge.from) && selection.nodes.has(edge.to)),
    ...(notes.length > 0 && { notes }),
  };
  return declarations ? withDeclarations(fragment, declarations, registry) : fragment;
}

export function topLeftOf({ nodes, notes = [] }: PipelineFile): Point {
  const points = [...nodes, ...notes].map(({ position }) => position ?? { x: 0, y: 0 });
  return { x: Math.min(...points.map(({ x }) => x)), y: Math.min(...points.map(({ y }) => y)) };
}

/** Adds the declarations that neither the file nor the server has. */
function withMissing<Declaration>(
  own: Record<string, Declaration> | undefined,
  carried: Record<string, Declaration> = {},
  existing?: ReadonlyMap<string, Declaration>,
): Record<string, Declaration> | undefined {
  const missing = Object.entries(carried).filter(([name]) => !existing?.has(name));
  return missing.length > 0 ? { ...Object.fromEntries(missing), ...own } : own;
}

/** Gives a name of its own to each node that shares one. References stay with the first. */
export function withDistinctIds(file: PipelineFile): PipelineFile {
  const first = nodesById(file);
  const freeName = nameSource(first.keys());
  const nodes = file.nodes.map((node) => (first.get(node.id) === node ? node : { ...node, id: freeName(node.id) }));
  return { ...file, nodes };
}

/** Puts a fragment's top left corner at a point. Ids that are taken are replaced, in its references too. */
export function withFragment(
  pipelineId: string,
  file: PipelineFile,
  pasted: PipelineFile,
  at: Point,
  existing?: Declarations,
): Change {
  if (file.nodes.length + pasted.nodes.length > LIMITS.nodes) {
    throw new Fault("too-many-nodes", `A pipeline holds at most ${LIMITS.nodes.toLocaleString("en")} nodes.`);
  }
  const source = withDistinctIds(pasted);
  const [taken, own] = [nodesById(file), nodesById(source)];
  const freeName = nameSource([...taken.keys(), ...own.keys()]);
  const renames = new Map([...own.keys()].filter((id) => taken.has(id)).map((id) => [id, freeName(id)]));
  const inner = source.edges.filter((edge) => own.has(edge.from) && own.has(edge.to));
  const fragment = withNodesRenamed({ ...source, edges: inner }, renames, pipelineId, registry);

  const corner = topLeftOf(fragment);
  const shifted = ({ x, y }: Point = corner) => ({ x: x - corner.x + at.x, y: y - corner.y + at.y });
  const freeNoteId = nameSource(file.notes?.map(({ id }) => id) ?? []);
  const nodes = fragment.nodes.map((node) => ({ ...node, position: shifted(node.position) }));
  const notes = (fragment.notes ?? []).map((note) => ({
    ...note,
    id: freeNoteId(note.id),
    position: shifted(note.position),
  }));

  let merged = { ...file, nodes: [...file.nodes, ...nodes], edges: [...file.edges, ...fragment.edges] };
  if (notes.length > 0) merged.notes = [...(file.notes ?? []), ...notes];
  merged = withField(merged, "signals", withMissing(file.signals, fragment.signals, existing?.signals));
  merged = withField(merged, "models", withMissing(file.models, fragment.models, existing?.models));
  const ids = (items: { id: string }[]) => items.map(({ id }) => id);
  return { file: merged, selection: selectionOf(ids(nodes), ids(notes)) };
}
