import type { Declarations, PipelineFile } from "@signalbox/model";
import { type NodeProps, ReactFlowProvider } from "@xyflow/react";
import { type KeyboardEvent, useEffect, useMemo, useState } from "react";
import { Card } from "./card.tsx";
import { createShaper } from "./card-shape.ts";
import { Flow, useShowNode } from "./flow.tsx";
import {
  type CanvasNode,
  canvasNodes,
  canvasWires,
  createKeeper,
  type NoteNode,
  type Wire,
  type WireLook,
} from "./flow-elements.ts";
import { withPositions } from "./layout.ts";
import type { GraphOverlay } from "./overlay.ts";
import { ZoomControls } from "./zoom-controls.tsx";

const NODE_TYPES = {
  card: Card,
  note: ({ data }: NodeProps<NoteNode>) => <div className="note">{data.note.text}</div>,
};
const LEAST_ZOOM = 0.5;

interface GraphViewProps {
  file: PipelineFile;
  /** With these, cards show their data pins and wires too. */
  declarations?: Declarations;
  overlay?: GraphOverlay;
  /** Looks for particular edges, by `edgeId`. */
  wireLooks?: ReadonlyMap<string, WireLook>;
  selected?: string | null;
  onSelect?: (id: string | null) => void;
  label?: string;
  /** How far out it may open, to show all of the graph. */
  leastZoom?: number;
}

function View({
  file: given,
  declarations,
  overlay,
  wireLooks,
  selected,
  onSelect,
  label,
  leastZoom = LEAST_ZOOM,
}: GraphViewProps) {
  const [{ shape, keepNodes, keepWires }] = useState(() => ({
    shape: createShaper(),
    keepNodes: createKeeper<CanvasNode>(),
    keepWires: createKeeper<Wire>(),
  }));
  const file = useMemo(() => withPositions(given, declarations), [given, declarations]);
  const shapes = useMemo(() => shape(file, declarations), [shape, file, declarations]);
  const nodes = useMemo(
    () => keepNodes(canvasNodes(file, shapes, { overlay, selectedNodes: new Set(selected ? [selected] : []) })),
    [keepNodes, file, shapes, overlay, selected],
  );
  const wires = useMemo(
    () => keepWires(canvasWires(file, shapes, { overlay, looks: wireLooks })),
    [keepWires, file, shapes, overlay, wireLooks],
  );

  const marked = [...(overlay?.keys() ?? [])];
  const notable = marked.filter((id) => overlay?.get(id)?.state !== "completed");
  const parked = marked.filter((id) => overlay?.get(id)?.state === "waiting");

  const show = useShowNode();
  useEffect(() => {
    if (selected) show(selected);
  }, [selected, show]);

  function selectByKey({ key, target }: KeyboardEvent) {
    const id = (target as HTMLElement).dataset.id;
    if (key === "Enter" && id && shapes.shapes.has(id)) onSelect?.(id);
  }

  return (
    <section aria-label={label ?? "Graph"} className="relative size-full min-h-0 overflow-hidden bg-canvas">
      <Flow
        nodes={nodes}
        edges={wires}
        nodeTypes={NODE_TYPES}
        opensOn={selected ?? parked[0] ?? notable[0]}
        opensAround={selected ? [] : [marked, notable, parked]}
        leastZoom={leastZoom}
        nodesDraggable={false}
        nodesConnectable={false}
        nodesFocusable={onSelect !== undefined}
        elementsSelectable={false}
        panActivationKeyCode={null}
        onNodeClick={(_, node) => node.type === "card" && onSelect?.(node.id)}
        onPaneClick={() => onSelect?.(null)}
        onKeyDown={selectByKey}
      />
      <ZoomControls />
    </section>
  );
}

/** A pipeline's graph to look at, with what a run or a change did to it. It fills its parent. */
export const GraphView = (props: GraphViewProps) => (
  <ReactFlowProvider>
    <View {...props} />
  </ReactFlowProvider>
);
