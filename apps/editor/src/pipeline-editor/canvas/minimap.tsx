import { useStore, useStoreApi } from "@xyflow/react";
import { memo, type PointerEvent, useMemo } from "react";
import type { CanvasNode } from "../../graph/flow-elements.ts";
import { boundsOf, rectOf } from "../../graph/viewport.ts";
import { groupBy } from "../../ui/group-by.ts";

const PADDING = 80;
const ROOM_BESIDE_TOOLBAR = 510;

function colorOf(node: CanvasNode): string {
  if (node.type === "note") return "warning-soft";
  return node.data.problems ? "danger" : (node.data.shape.definition?.family ?? "muted");
}

function ViewFrame() {
  const frame = useStore(({ transform: [x, y, zoom], width, height }) =>
    outline({ x: -x / zoom, y: -y / zoom, width: width / zoom, height: height / zoom }),
  );
  return <path d={frame} className="fill-accent/8 stroke-accent" vectorEffect="non-scaling-stroke" />;
}

const outline = ({ x, y, width, height }: ReturnType<typeof rectOf>) => `M${x} ${y}h${width}v${height}h${-width}z`;

/**
 * The whole graph in small, shown while some of it is out of view. React Flow's own has a component for each node
 * that runs on every frame of a drag; this is one path for each colour, drawn again only when a drag ends.
 */
export const Minimap = memo(function Minimap({ nodes }: { nodes: CanvasNode[] }) {
  const flow = useStoreApi();
  const bounds = useMemo(() => boundsOf(nodes), [nodes]);
  const paths = useMemo(
    () => [...groupBy(nodes, colorOf)].map(([color, group]) => ({ color, d: group.map(rectOf).map(outline).join("") })),
    [nodes],
  );
  const seesAll = useStore(({ transform: [x, y, zoom], width, height }) => {
    const [left, top] = [bounds.x * zoom + x, bounds.y * zoom + y];
    return left >= 0 && top >= 0 && left + bounds.width * zoom <= width && top + bounds.height * zoom <= height;
  });
  const hasRoom = useStore(({ width }) => width >= ROOM_BESIDE_TOOLBAR);
  if (nodes.length === 0 || seesAll || !hasRoom) return null;

  function lookAt({ currentTarget, buttons, clientX, clientY }: PointerEvent<SVGSVGElement>) {
    if (buttons !== 1) return;
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()?.inverse());
    void flow.getState().setCenter(x, y, { zoom: flow.getState().transform[2] });
  }

  return (
    <svg
      role="img"
      aria-label="Minimap"
      className="absolute right-3 bottom-3 z-10 h-22 w-36 cursor-pointer touch-none rounded-lg border bg-raised shadow-card"
      viewBox={`${bounds.x - PADDING} ${bounds.y - PADDING} ${bounds.width + 2 * PADDING} ${bounds.height + 2 * PADDING}`}
      onPointerDown={lookAt}
      onPointerMove={lookAt}
    >
      {paths.map(({ color, d }) => (
        <path
          key={color}
          d={d}
          color={`var(--color-${color})`}
          className="fill-current stroke-current opacity-55"
          vectorEffect="non-scaling-stroke"
        />
      ))}
      <ViewFrame />
    </svg>
  );
});
