import { type ReactFlowProps, SelectionMode, useConnection, useStoreApi } from "@xyflow/react";
import { type ComponentProps, type DragEvent, type MouseEvent, useEffect, useMemo, useState } from "react";
import { Card } from "../../graph/card.tsx";
import { partText } from "../../graph/card-shape.ts";
import { Flow, useShowNode } from "../../graph/flow.tsx";
import type { CanvasNode, Wire } from "../../graph/flow-elements.ts";
import { GRID } from "../../graph/placement.ts";
import { plural } from "../../ui/format.ts";
import { CanvasMenu } from "../actions/canvas-menu.tsx";
import { blankNode } from "../add-node/insertion.ts";
import { draggedDefinition } from "../add-node/palette.tsx";
import { CANVAS_ID, pointer, pointOf, useCanvasPlaces, wireAt } from "../add-node/places.ts";
import { useAddNode } from "../add-node/use-add-node.ts";
import { NOTHING_SELECTED, selectionOf } from "../draft/document-store.ts";
import { canSplice } from "../draft/graph-edits.ts";
import { useDocument, useEditor, useView } from "../draft/hooks.ts";
import { usePreferences } from "../draft/preferences.ts";
import { CanvasToolbar } from "./canvas-toolbar.tsx";
import { DrawnWire, WireHint } from "./drawn-wire.tsx";
import { EmptyCanvas } from "./empty-canvas.tsx";
import { Minimap } from "./minimap.tsx";
import { SelectionTools } from "./selection-tools.tsx";
import { StickyNote } from "./sticky-note.tsx";
import { useElements } from "./use-elements.ts";
import { useMoving } from "./use-moving.ts";
import { useWiring } from "./use-wiring.ts";

const SETTINGS: Partial<ComponentProps<typeof Flow>> = {
  id: CANVAS_ID,
  tabIndex: 0,
  className: "outline-none",
  "aria-label": "Pipeline graph",
  "aria-description":
    "Arrow keys select a node, Enter edits it, Tab adds the next one. Tab twice moves on. Question mark lists all keys.",
  ref: (canvas) => canvas?.focus({ preventScroll: true }),
  nodeTypes: { card: Card, note: StickyNote },
  connectionLineComponent: DrawnWire,
  snapGrid: [GRID, GRID],
  multiSelectionKeyCode: ["Shift", "Control", "Meta"],
  selectionMode: SelectionMode.Partial,
  panActivationKeyCode: null,
  panOnScroll: true,
  // The canvas is one stop for the Tab key; the arrow keys move within it.
  nodesFocusable: false,
};

/** Apart from the canvas, so that a frame of a drag renders this and the one card. */
function EditableFlow({ nodes, wires }: { nodes: CanvasNode[]; wires: Wire[] }) {
  const { store, view, readOnly } = useEditor();
  const snap = usePreferences((preferences) => preferences.snap);
  const [[opensOn]] = useState(store.getState().selection.nodes);
  const clicks = useMemo(
    (): ReactFlowProps<CanvasNode, Wire> => ({
      onPaneClick: () => store.select(NOTHING_SELECTED),
      onPaneContextMenu: () => store.select(NOTHING_SELECTED),
      onNodeDoubleClick: (_, node) =>
        view.setState(node.type === "note" ? { editedNote: node.data.note.id } : { panelFocus: {} }),
      onNodeContextMenu(_, node) {
        if (!node.selected)
          store.select(node.type === "note" ? selectionOf([], [node.data.note.id]) : selectionOf([node.id]));
      },
      onEdgeContextMenu: (_, { id }) => store.select({ ...NOTHING_SELECTED, wires: new Set([id]) }),
    }),
    [store, view],
  );
  const tools = useMemo(() => <SelectionTools wires={wires} />, [wires]);
  return (
    <Flow
      {...SETTINGS}
      {...useMoving(nodes)}
      {...useWiring()}
      {...clicks}
      edges={wires}
      snapToGrid={snap}
      nodesDraggable={!readOnly}
      nodesConnectable={!readOnly}
      opensOn={opensOn}
    >
      {!readOnly && tools}
    </Flow>
  );
}

/** Tells a screen reader what the arrow keys have selected. */
function Announcement() {
  const editor = useEditor();
  const { nodes } = useDocument(({ selection }) => selection);
  const [id = ""] = nodes;
  const shape = editor.shapes().shapes.get(id);
  const one = shape && `Selected ${id}. ${shape.title}. ${shape.summary.map(partText).join("")}`;
  return (
    <p aria-live="polite" className="sr-only">
      {nodes.size > 1 ? `Selected ${plural(nodes.size, "node")}` : one}
    </p>
  );
}

export function Canvas() {
  const { view, store } = useEditor();
  const drawing = useConnection(({ fromHandle }) => fromHandle?.id?.split(":")[0]);
  const { nodes, wires } = useElements(drawing);
  const places = useCanvasPlaces();
  const addNode = useAddNode();
  const showsMinimap = usePreferences((preferences) => preferences.minimap);

  const revealed = useView((state) => state.revealed);
  const show = useShowNode();
  useEffect(() => {
    // React Flow learns of a new node in an effect of its own.
    const frame = requestAnimationFrame(() => revealed && show(revealed.node));
    return () => cancelAnimationFrame(frame);
  }, [revealed, show]);

  // The side panel must not open over the node that it is about.
  const flow = useStoreApi();
  useEffect(
    () =>
      flow.subscribe(({ width, nodeLookup }, before) => {
        const [selected] = width < before.width ? store.getState().selection.nodes : [];
        if (selected !== undefined && !nodeLookup.get(selected)?.dragging) show(selected);
      }),
    [flow, store, show],
  );

  function aim(event: DragEvent) {
    const definition = draggedDefinition(event.dataTransfer);
    if (!definition) return;
    event.preventDefault();
    const aimedWire = canSplice(blankNode(definition)) ? wireAt(pointOf(event)) : undefined;
    if (aimedWire !== view.getState().aimedWire) view.setState({ aimedWire });
  }

  function drop(event: DragEvent) {
    const definition = draggedDefinition(event.dataTransfer);
    if (!definition) return;
    event.preventDefault();
    addNode(definition, { at: places.held(pointOf(event)), wire: wireAt(pointOf(event)) }, "dropped");
    view.setState({ aimedWire: undefined });
  }

  function searchHere(event: MouseEvent) {
    const isBlank = (event.target as Element).classList.contains("react-flow__pane");
    if (isBlank) view.setState({ search: { at: places.held(pointOf(event), 0) } });
  }

  return (
    <section
      aria-label="Canvas"
      className="relative min-h-0 flex-1 overflow-clip"
      onDragOver={aim}
      onDrop={drop}
      onDragLeave={() => view.setState({ aimedWire: undefined })}
      onDoubleClick={searchHere}
    >
      <CanvasMenu>
        <div
          className="absolute inset-0"
          data-drawing={drawing}
          onPointerMove={(event) => Object.assign(pointer, { at: pointOf(event) })}
          onPointerLeave={() => Object.assign(pointer, { at: undefined })}
        >
          <EditableFlow nodes={nodes} wires={wires} />
        </div>
      </CanvasMenu>
      {drawing && <WireHint />}
      {nodes.length === 0 && <EmptyCanvas />}
      <CanvasToolbar />
      {showsMinimap && <Minimap nodes={nodes} />}
      <Announcement />
    </section>
  );
}
