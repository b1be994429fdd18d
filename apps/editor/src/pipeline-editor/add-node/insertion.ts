import type { PipelineNode } from "@signalbox/model";
import type { NodeDefinition } from "@signalbox/nodes";
import { cardShape, isData, isSource } from "../../graph/card-shape.ts";
import { COLUMN, freeSpot, snapped } from "../../graph/placement.ts";
import { edgeFrom, edgeId, hasInPin, mainPin, nodesById, type Point, pinOf, SIDE_PINS } from "../../graph/wiring.ts";
import type { Editor, Insertion, PinOfNode } from "../draft/editor.ts";
import { canSplice } from "../draft/graph-edits.ts";
import { bestPin, connectPins } from "../draft/wire-rules.ts";

export const blankNode = ({ type, initial }: NodeDefinition): PipelineNode => ({
  id: "",
  type,
  config: initial.config,
});

/** Whether a new node of this type can go there. */
export function fitsInsertion(editor: Editor, definition: NodeDefinition, { from, wire }: Insertion): boolean {
  const node = blankNode(definition);
  if (wire) return canSplice(node);
  if (!from) return true;
  if (from.pin.kind === "in") return mainPin(node) !== undefined;
  return bestPin(from, "", cardShape(node, editor.view.getState().declarations).pins) !== undefined;
}

/** Where the next node goes: after the selected one, on its first way that leads nowhere yet. */
export function afterSelection(editor: Editor): Insertion {
  const { nodes, wires } = editor.store.getState().selection;
  const [wire] = wires;
  if (wires.size === 1 && wire?.startsWith("edge:")) return { wire };
  const [node] = nodes;
  if (node === undefined || nodes.size > 1) return {};
  const pins = editor.shapes().shapes.get(node)?.pins ?? [];
  const ways = pins.filter(({ kind, path }) => kind === "exit" && !SIDE_PINS.has(path[0] ?? ""));
  const pin = ways.find(({ wired }) => !wired) ?? ways[0];
  return pin ? { from: { node, pin }, between: true } : {};
}

function wireToSplice(editor: Editor, { from, between, wire }: Insertion): string | undefined {
  if (!between || from?.pin.kind !== "exit") return wire;
  const [only, ...others] = editor.store
    .getState()
    .file.edges.filter((edge) => edge.from === from.node && pinOf(edge) === from.pin.path[0]);
  return only && others.length === 0 ? edgeId(only) : undefined;
}

function spotBeside(editor: Editor, { node, pin }: PinOfNode): Point {
  const { x, y } = nodesById(editor.store.getState().file).get(node)?.position ?? { x: 0, y: 0 };
  return { x: isSource(pin) ? x + COLUMN : x - COLUMN, y };
}

/** A value can be read only after it is made, so a node added by a data wire joins the chain too, where that is free. */
function joinChain(editor: Editor, { node, pin }: PinOfNode, added: string): void {
  const { file } = editor.store.getState();
  const [first, second] = (isSource(pin) ? [node, added] : [added, node]).map((id) => nodesById(file).get(id));
  const way = first && mainPin(first);
  if (!first || !second || way === undefined || !hasInPin(second)) return;
  const isTaken = file.edges.some((edge) => edge.to === second.id || (edge.from === first.id && pinOf(edge) === way));
  if (!isTaken) editor.commands.connect(edgeFrom(first.id, way, second.id));
}

/** Adds a node and wires it, as one undo step. `middle` is where it goes if nothing else says. Gives its id. */
export function insertNode(editor: Editor, definition: NodeDefinition, insertion: Insertion, middle: Point): string {
  const { commands, store, view } = editor;
  const { at, from } = insertion;
  const wire = canSplice(blankNode(definition)) ? wireToSplice(editor, insertion) : undefined;
  const wanted = from ? spotBeside(editor, from) : middle;
  const position =
    at ?? (wire ? snapped(wanted) : freeSpot(store.getState().file, wanted, view.getState().declarations));
  let id = "";
  commands.together(() => {
    id = commands.addNode(definition, position);
    if (wire) return commands.splice(wire, id);
    const own = from && bestPin(from, id, editor.shapes().shapes.get(id)?.pins ?? []);
    if (!own) return;
    connectPins(commands, from, own);
    if (isData(from.pin)) joinChain(editor, from, id);
  });
  if (!at) editor.reveal(id);
  return id;
}
