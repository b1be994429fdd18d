import type { JournalEntry, PipelineFile, Run } from "@signalbox/model";
import { NODE_DEFINITIONS } from "@signalbox/nodes";
import { useQuery } from "@tanstack/react-query";
import { useParams, useSearch } from "@tanstack/react-router";
import { useDeferredValue, useMemo, useState } from "react";
import { journalQuery, runQuery } from "../api/queries.ts";
import { hasStatus } from "../api/query-client.ts";
import { routeQuery } from "../api/route-query.ts";
import { GraphView } from "../graph/graph-view.tsx";
import { LabelsContext, labelOf } from "../graph/node-label.tsx";
import { overlayOfJournal } from "../graph/overlay.ts";
import { Pending } from "../ui/empty-state.tsx";
import { NotFoundPage } from "../ui/error-pages.tsx";
import { Page } from "../ui/page.tsx";
import { describeEntry } from "./journal-words.ts";
import { RunHeader } from "./run-header.tsx";
import { RunSummary } from "./run-summary.tsx";
import { Scrubber } from "./scrubber.tsx";
import { lastEntry, type Span, spansOf } from "./spans.ts";
import { StepDetails } from "./step-details.tsx";
import { Timeline } from "./timeline.tsx";

export function RunPage() {
  const { id } = useParams({ from: "/runs/$id" });
  const run = useQuery(runQuery(id));
  const file = useQuery({
    ...routeQuery("GET /api/runs/:id/file", { params: { id } }),
    staleTime: Number.POSITIVE_INFINITY,
  });
  const journal = useQuery(journalQuery(id, { values: false }));
  if (hasStatus(run.error, 404)) return <NotFoundPage what="run" />;
  const name = file.data?.name || run.data?.pipeline || "Run";
  return (
    <Page title={`Run of ${name}`}>
      {run.data && <RunHeader run={run.data} name={name} />}
      {run.data && file.data && journal.data ? (
        <LabelsContext value={file.data}>
          <RunBody run={run.data} file={file.data} entries={journal.data} />
        </LabelsContext>
      ) : (
        <Pending query={[run, file].find(({ error }) => error) ?? journal} />
      )}
    </Page>
  );
}

function RunBody({ run, file, entries }: { run: Run; file: PipelineFile; entries: JournalEntry[] }) {
  /** During a replay, how many entries have happened. Otherwise the page follows the run. */
  const [position, setPosition] = useState<number>();
  const spans = useMemo(() => spansOf(entries), [entries]);
  const linked = Number(useSearch({ from: "/runs/$id" }).step);
  const [selectedId, setSelectedId] = useState(
    () => spans.find((span) => span.entries.some(({ seq }) => seq === linked))?.id,
  );
  const types = useMemo(() => new Map(file.nodes.map(({ id, type }) => [id, type])), [file]);
  const hasAsked = useMemo(
    () =>
      spans.some(
        ({ node, entries: [{ kind }] }) =>
          kind === "wait" && NODE_DEFINITIONS.get(types.get(node ?? "") ?? "")?.waitsFor === "people",
      ),
    [spans, types],
  );
  const emits = useMemo(
    () =>
      spans.filter(
        ({ node, state }) => state !== "moment" && NODE_DEFINITIONS.get(types.get(node ?? "") ?? "")?.does === "emit",
      ),
    [spans, types],
  );
  const drawn = useDeferredValue(position);
  const overlay = useMemo(() => overlayOfJournal(file, entries.slice(0, drawn)), [file, entries, drawn]);
  const selected = useMemo(() => spans.find(({ id }) => id === selectedId), [spans, selectedId]);
  const current = entries[(position ?? entries.length) - 1];

  function select(span: Span | undefined) {
    setSelectedId(span?.id);
    if (position !== undefined) setPosition(span && entries.indexOf(lastEntry(span)) + 1);
  }
  function selectNode(node: string | null) {
    const happened = (span: Span) => span.id <= (current?.seq ?? 0) && span.state !== "moment";
    setSelectedId(node === null ? undefined : spans.findLast((span) => span.node === node && happened(span))?.id);
  }
  function scrub(to: number) {
    const entry = to < entries.length ? entries[to - 1] : undefined;
    setPosition(entry && to);
    setSelectedId(entry && spans.find((span) => span.entries.includes(entry))?.id);
  }

  return (
    <div className="flex min-h-0 flex-1 max-lg:flex-col max-lg:overflow-y-auto lg:flex-row-reverse">
      <aside
        aria-label={selected ? "Step" : "Run"}
        className="relative shrink-0 max-lg:border-b lg:w-92 lg:overflow-y-auto lg:border-l"
      >
        {selected ? (
          <StepDetails
            run={run}
            span={selected}
            spans={spans}
            type={types.get(selected.node ?? "")}
            onSelect={select}
          />
        ) : (
          <RunSummary run={run} entries={entries} emits={emits} hasAsked={hasAsked} onSelectNode={selectNode} />
        )}
      </aside>
      <div className="grid min-w-0 shrink-0 grid-cols-1 grid-rows-[18rem_22rem] lg:flex-1 lg:grid-rows-[minmax(0,11fr)_minmax(0,9fr)]">
        <div className="flex border-b bg-canvas">
          <GraphView
            label="The path that the run took"
            file={file}
            overlay={overlay}
            selected={selected?.node}
            onSelect={selectNode}
          />
        </div>
        {current && (
          <div className="flex flex-col">
            <Scrubber
              position={position ?? entries.length}
              length={entries.length}
              valueText={`${current.node === null ? "The run" : labelOf(file, current.node)}: ${describeEntry(current)}`}
              onScrub={scrub}
            />
            <Timeline
              spans={spans}
              from={Date.parse(run.startedAt)}
              to={run.endedAt ? Date.parse(run.endedAt) : undefined}
              selected={selected}
              onSelect={select}
              playhead={position === undefined ? undefined : { seq: current.seq, at: Date.parse(current.at) }}
            />
          </div>
        )}
      </div>
    </div>
  );
}
