import { Background, ReactFlow, type ReactFlowProps, useStore, useStoreApi, type Viewport } from "@xyflow/react";
import { type Ref, useCallback, useEffect, useLayoutEffect, useRef, useState } from "react";
import { FarContext } from "./card.tsx";
import type { CanvasNode, Wire } from "./flow-elements.ts";
import "./graph.css";
import { GRID } from "./placement.ts";
import { openingViewport, rectOf, viewportRevealing, ZOOM } from "./viewport.ts";
import { WireLine } from "./wire.tsx";

const EDGE_TYPES = { wire: WireLine };
const NO_WIRES: Wire[] = [];
const NO_ATTRIBUTION = { hideAttribution: true };
/** In a graph larger than this, only what is in view is rendered. */
const RENDERED_WHOLE = 60;
/** In a graph larger than this, wires too thin to be seen are left out: they would cost much of each frame. */
const ALWAYS_WIRED = 1000;

export const useIsFar = (): boolean => useStore(({ transform }) => transform[2] < ZOOM.far);

interface FlowProps extends ReactFlowProps<CanvasNode, Wire> {
  ref?: Ref<HTMLDivElement>;
  nodes: CanvasNode[];
  /** The node to open on, if not all of the graph fits. */
  opensOn?: string;
  /** How far out the graph may open. */
  leastZoom?: number;
  /** Groups of nodes, by id. It opens on the first that it can show whole. */
  opensAround?: string[][];
}

/** React Flow as the editor and the read-only views share it. It belongs inside a ReactFlowProvider. */
export function Flow({ opensOn, opensAround = [], leastZoom, children, ...props }: FlowProps) {
  const frame = useRef<HTMLDivElement>(null);
  const [viewport, setViewport] = useState<Viewport>();
  const flow = useStoreApi();
  const far = useIsFar();
  const showsWires = useStore(
    ({ transform }) => props.nodes.length <= ALWAYS_WIRED || transform[2] >= ZOOM.wiresVanish,
  );

  // The first view is known before any card renders, so a large graph renders only the part that is seen.
  useLayoutEffect(() => {
    if (viewport || !frame.current) return;
    // Sizes and pins are given, and a card seen from afar renders no pins, so measuring would only lose them.
    flow.setState({ updateNodeInternals() {} });
    const focus = props.nodes.find(({ id }) => id === opensOn);
    const size = { width: frame.current.clientWidth, height: frame.current.clientHeight };
    const wanted = opensAround.map((ids) => new Set(ids)).map((ids) => props.nodes.filter(({ id }) => ids.has(id)));
    setViewport(openingViewport(props.nodes, size, focus, leastZoom, wanted));
  });

  // When a drawer or banner takes some of the height, what was in the middle stays there.
  useEffect(
    () =>
      flow.subscribe(({ height, panBy }, before) => {
        if (before.height > 0 && height !== before.height) void panBy({ x: 0, y: (height - before.height) / 2 });
      }),
    [flow],
  );

  return (
    <div ref={frame} className="graph absolute inset-0">
      {viewport && (
        <FarContext value={far}>
          <ReactFlow
            edgeTypes={EDGE_TYPES}
            defaultViewport={viewport}
            minZoom={ZOOM.min}
            maxZoom={ZOOM.max}
            onlyRenderVisibleElements={props.nodes.length > RENDERED_WHOLE}
            elevateNodesOnSelect={false}
            edgesFocusable={false}
            disableKeyboardA11y
            zoomOnDoubleClick={false}
            deleteKeyCode={null}
            proOptions={NO_ATTRIBUTION}
            {...props}
            edges={showsWires ? props.edges : NO_WIRES}
          >
            {!far && <Background gap={GRID} size={1.5} />}
            {children}
          </ReactFlow>
        </FarContext>
      )}
    </div>
  );
}

/** Gives a function that moves the view just enough to show a node, and near enough to read it. */
export function useShowNode(): (id: string) => void {
  const flow = useStoreApi<CanvasNode, Wire>();
  return useCallback(
    (id) => {
      const { nodes, nodeLookup, transform, width, height, panZoom } = flow.getState();
      const node = nodeLookup.get(id)?.internals.userNode;
      if (!node || width === 0) return;
      const [x, y, zoom] = transform;
      const rect = rectOf(node);
      // The button that adds the next node stands to its right.
      rect.width += GRID * 2;
      const near = { x: width / 2 - rect.x - rect.width / 2, y: height / 2 - rect.y - rect.height / 2, zoom: 1 };
      const viewport = zoom < ZOOM.far ? near : viewportRevealing(rect, nodes, { x, y, zoom }, { width, height });
      void panZoom?.setViewport(viewport, { duration: 160, interpolate: "linear" });
    },
    [flow],
  );
}
