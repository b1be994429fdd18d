import type { PipelineFile } from "@signalbox/model";
import type { MovePreview } from "@signalbox/model/api";
import { type ReactNode, useMemo } from "react";
import { GraphView } from "../graph/graph-view.tsx";
import type { GraphOverlay, NodeMark } from "../graph/overlay.ts";
import { formatCount, plural } from "../ui/format.ts";

type Standing = MovePreview["nodes"];

function marksBefore(nodes: Standing): GraphOverlay {
  return new Map(
    nodes.map(({ node, moving, staying }): [string, NodeMark] => {
      if (staying === 0) return [node, { state: "waiting", label: plural(moving, "run") }];
      const stay = plural(staying, "stays", "stay");
      return [node, { state: "failed", label: moving > 0 ? `${formatCount(moving)} move, ${stay}` : stay }];
    }),
  );
}

function marksAfter(nodes: Standing): GraphOverlay {
  const counts = new Map<string, number>();
  for (const { to, moving } of nodes) if (to !== null && moving > 0) counts.set(to, (counts.get(to) ?? 0) + moving);
  return new Map([...counts].map(([node, count]) => [node, { state: "waiting", label: plural(count, "run") }]));
}

function Pane({
  heading,
  label,
  file,
  overlay,
}: {
  heading: ReactNode;
  label: string;
  file?: PipelineFile;
  overlay: GraphOverlay;
}) {
  return (
    <div className="overflow-hidden rounded-lg border">
      <div className="flex h-9 items-center gap-2 border-b px-3 font-medium text-xs">{heading}</div>
      <div className="flex h-44 bg-canvas">
        {file && <GraphView key={label} label={label} file={file} overlay={overlay} leastZoom={0.4} />}
      </div>
    </div>
  );
}

interface MoveGraphsProps {
  preview: MovePreview;
  /** The old version that is drawn, and what names or chooses it. */
  from: number;
  fromHeading: ReactNode;
  files: { from?: PipelineFile; to?: PipelineFile };
}

/** The runs at each node of an old version, and where they will stand in the new one. */
export function MoveGraphs({ preview: { nodes, to }, from, fromHeading, files }: MoveGraphsProps) {
  const before = useMemo(() => marksBefore(nodes.filter(({ version }) => version === from)), [nodes, from]);
  const after = useMemo(() => marksAfter(nodes), [nodes]);
  return (
    <div className="flex flex-col gap-3">
      <Pane heading={fromHeading} label={`Runs on version ${from}`} file={files.from} overlay={before} />
      <Pane
        heading={`After the move, on version ${to}`}
        label={`Runs on version ${to}`}
        file={files.to}
        overlay={after}
      />
    </div>
  );
}
