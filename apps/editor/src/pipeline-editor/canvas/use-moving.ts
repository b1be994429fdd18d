import type { NodeChange, OnNodeDrag } from "@xyflow/react";
import { useCallback, useMemo, useState } from "react";
import { type CanvasNode, NOTE_PREFIX } from "../../graph/flow-elements.ts";
import { nodesById, type Point } from "../../graph/wiring.ts";
import { pointOf, wireAt } from "../add-node/places.ts";
import type { Moves } from "../draft/commands.ts";
import { selectionOf } from "../draft/document-store.ts";
import type { Editor } from "../draft/editor.ts";
import { canSplice } from "../draft/graph-edits.ts";
import { useEditor } from "../draft/hooks.ts";

function movesOf(moved: { id: string; position: Point }[]): Moves {
  const [nodes, notes] = [new Map<string, Point>(), new Map<string, Point>()];
  for (const { id, position } of moved) {
    if (id.startsWith(NOTE_PREFIX)) notes.set(id.slice(NOTE_PREFIX.length), position);
    else nodes.set(id, position);
  }
  return { nodes, notes };
}

function applySelection({ store }: Editor, changes: NodeChange<CanvasNode>[]): void {
  const selects = changes.filter((change) => change.type === "select");
  if (selects.length === 0) return;
  const { selection } = store.getState();
  const [nodes, notes] = [new Set(selection.nodes), new Set(selection.notes)];
  for (const { id, selected } of selects) {
    const [set, name] = id.startsWith(NOTE_PREFIX) ? [notes, id.slice(NOTE_PREFIX.length)] : [nodes, id];
    if (selected) set.add(name);
    else set.delete(name);
  }
  store.select(selectionOf(nodes, notes));
}

/** Only a node that is in no chain yet is spliced by a drop, so that moving a card never rewires it. */
function isLoose({ store }: Editor, [dragged, ...others]: CanvasNode[]): boolean {
  const { file } = store.getState();
  const node = dragged && others.length === 0 ? nodesById(file).get(dragged.id) : undefined;
  return (
    node !== undefined && canSplice(node) && !file.edges.some(({ from, to }) => from === node.id || to === node.id)
  );
}

type InMotion = ReadonlyMap<string, Partial<Pick<CanvasNode, "position" | "width" | "height" | "measured">>>;

/** Selecting, dragging and resizing. A gesture stays here until it ends, and is then one edit of the document. */
export function useMoving(resting: CanvasNode[]) {
  const editor = useEditor();
  const [inMotion, setInMotion] = useState<InMotion>();
  const nodes = useMemo(
    () =>
      inMotion
        ? resting.map((node) => (inMotion.has(node.id) ? { ...node, ...inMotion.get(node.id) } : node))
        : resting,
    [resting, inMotion],
  );

  const onNodesChange = useCallback(
    (changes: NodeChange<CanvasNode>[]) => {
      applySelection(editor, changes);
      const motions = changes.filter((change) => change.type === "position" || change.type === "dimensions");
      if (motions.length === 0) return;
      const hasEnded = motions.some(
        (change) => (change.type === "position" ? change.dragging : change.resizing) === false,
      );
      setInMotion((before) => {
        if (hasEnded) return undefined;
        const after = new Map(before);
        for (const change of motions) {
          const size = change.type === "dimensions" && change.resizing ? change.dimensions : undefined;
          const position = change.type === "position" ? change.position : undefined;
          if (size) after.set(change.id, { ...after.get(change.id), ...size, measured: size });
          if (position) after.set(change.id, { ...after.get(change.id), position });
        }
        return after;
      });
    },
    [editor],
  );

  const onNodeDrag = useCallback<OnNodeDrag<CanvasNode>>(
    (event, _, dragged) => {
      const aimedWire = isLoose(editor, dragged) ? wireAt(pointOf(event)) : undefined;
      if (aimedWire !== editor.view.getState().aimedWire) editor.view.setState({ aimedWire });
    },
    [editor],
  );

  const onNodeDragStop = useCallback<OnNodeDrag<CanvasNode>>(
    (_, __, dragged) => {
      const { commands, view } = editor;
      const { aimedWire } = view.getState();
      commands.together(() => {
        commands.move(movesOf(dragged));
        if (aimedWire && dragged[0]) commands.splice(aimedWire, dragged[0].id);
      });
      view.setState({ aimedWire: undefined });
    },
    [editor],
  );

  return { nodes, onNodesChange, onNodeDrag, onNodeDragStop };
}
