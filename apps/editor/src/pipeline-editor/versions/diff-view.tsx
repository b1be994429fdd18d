import type { PipelineFile } from "@signalbox/model";
import { type ReactNode, useMemo, useState } from "react";
import { MarkBadge } from "../../graph/card-badges.tsx";
import { GraphView } from "../../graph/graph-view.tsx";
import { withPositions } from "../../graph/layout.ts";
import type { ChangeKind } from "../../graph/overlay.ts";
import { freeSpot } from "../../graph/placement.ts";
import { ZOOM } from "../../graph/viewport.ts";
import { edgeId } from "../../graph/wiring.ts";
import { ChangedValue } from "../../ui/changed-value.tsx";
import { formatCount } from "../../ui/format.ts";
import { type FileDiff, isEmptyDiff } from "./diff.ts";

const MOST_LISTED = 100;

/** The later file, with what it has lost drawn where that was, or just below. */
function withRemoved(after: PipelineFile, diff: FileDiff): PipelineFile {
  const lost = diff.edges.filter(({ kind }) => kind === "removed").map(({ edge }) => edge);
  const merged = { ...after, nodes: [...withPositions(after).nodes], edges: [...after.edges, ...lost], notes: [] };
  for (const { kind, node } of diff.nodes) {
    if (kind === "removed") merged.nodes.push({ ...node, position: node.position && freeSpot(merged, node.position) });
  }
  return merged;
}

function Row({ kind, children }: { kind: ChangeKind; children: ReactNode }) {
  return (
    <li className="flex items-start gap-2 py-1.5">
      <span className="flex w-22 shrink-0">
        <MarkBadge state={kind} />
      </span>
      <div className="flex min-h-5 min-w-0 flex-1 flex-col items-start justify-center gap-1">{children}</div>
    </li>
  );
}

/** The graph with what was added, changed and removed marked on it, and the same as a list. */
export function DiffView({ after, diff }: { after: PipelineFile; diff: FileDiff | undefined }) {
  const [selected, setSelected] = useState<string | null>(null);
  const graph = useMemo(() => {
    if (!diff || isEmptyDiff(diff)) return { file: after };
    return {
      file: withRemoved(after, diff),
      overlay: new Map(diff.nodes.map(({ kind, node }) => [node.id, { state: kind }])),
      wireLooks: new Map(diff.edges.map(({ kind, edge }) => [edgeId(edge), kind])),
    };
  }, [after, diff]);

  const rows = [
    ...(diff?.nodes ?? []).map(({ kind, node, fields, formerId }) => (
      <Row key={node.id} kind={kind}>
        <button
          type="button"
          className="rounded-xs text-left font-medium hover:underline"
          onClick={() => setSelected(node.id)}
        >
          {node.label ? (
            <>
              {node.label} <span className="font-normal text-muted">{node.id}</span>
            </>
          ) : (
            node.id
          )}
        </button>
        {formerId !== undefined && <ChangedValue label="Name" before={formerId} after={node.id} />}
        {fields.map((field) => (
          <ChangedValue key={field.label} {...field} />
        ))}
      </Row>
    )),
    ...(diff?.edges ?? []).map(({ kind, edge }) => (
      <Row key={edgeId(edge)} kind={kind}>
        <span className="text-muted">
          Wire from <span className="text-ink">{edge.from}</span>
          {edge.pin && ` (${edge.pin})`} to <span className="text-ink">{edge.to}</span>
        </span>
      </Row>
    )),
    ...(diff?.fields ?? []).map((field) => (
      <Row key={field.label} kind="changed">
        <ChangedValue {...field} />
      </Row>
    )),
  ];

  return (
    <div className="@container min-w-0 flex-1">
      <div className="flex @4xl:flex-row flex-col gap-x-4 gap-y-2">
        <div className="h-[min(26rem,42vh)] @4xl:flex-1 overflow-hidden rounded-lg border">
          <GraphView
            label="Changes on the graph"
            leastZoom={ZOOM.far}
            {...graph}
            selected={selected}
            onSelect={setSelected}
          />
        </div>
        {rows.length > 0 && (
          <ul
            aria-label="Changes"
            className="@4xl:max-h-[min(26rem,42vh)] @4xl:w-96 divide-y overflow-y-auto"
            // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing else that takes the focus.
            tabIndex={0}
          >
            {rows.slice(0, MOST_LISTED)}
            {rows.length > MOST_LISTED && (
              <li className="py-1.5 text-muted">And {formatCount(rows.length - MOST_LISTED)} more.</li>
            )}
          </ul>
        )}
      </div>
    </div>
  );
}
