import { isJsonObject, type JournalEntry, type Run } from "@signalbox/model";
import { ArrowLeft, ChevronLeft, ChevronRight } from "lucide-react";
import { useMemo } from "react";
import { NodeLabel } from "../graph/node-label.tsx";
import { registry } from "../graph/registry.ts";
import { Badge } from "../ui/badge.tsx";
import { IconButton } from "../ui/button.tsx";
import { Callout } from "../ui/callout.tsx";
import { Pending } from "../ui/empty-state.tsx";
import { formatCount, formatDateTime, formatDuration } from "../ui/format.ts";
import { JsonView } from "../ui/json-view.tsx";
import { ShowMore } from "../ui/show-more.tsx";
import { Emitted } from "./emitted.tsx";
import { describeEntry, describeIteration } from "./journal-words.ts";
import { OpenWaits } from "./open-waits.tsx";
import { ActorName, RunLink } from "./run-link.tsx";
import { Section } from "./section.tsx";
import { SPAN_LOOKS } from "./span-looks.ts";
import { lastEntry, type Span } from "./spans.ts";
import { useEntryValues } from "./use-entry-values.ts";

interface StepDetailsProps {
  run: Run;
  span: Span;
  spans: Span[];
  /** The type of the span's node. */
  type: string | undefined;
  onSelect: (span: Span | undefined) => void;
}

export function StepDetails({ run, span, spans, type, onSelect }: StepDetailsProps) {
  const { label, ...look } = SPAN_LOOKS[span.state];
  const waits = run.waits.filter(({ park }) => park === span.entries[0].park);
  return (
    <>
      <div className="sticky top-0 z-10 flex items-center gap-2 border-b bg-surface py-2 pr-4 pl-2">
        <IconButton label="Back to the run" icon={ArrowLeft} onClick={() => onSelect(undefined)} />
        <div className="min-w-0 flex-1">
          <h2 className="truncate font-semibold">
            {span.node === null ? "The run" : <NodeLabel id={span.node} />}{" "}
            {span.iteration.length > 0 && (
              <span className="font-normal text-muted">{describeIteration(span.iteration)}</span>
            )}
          </h2>
          {type && <p className="text-faint text-xs">{registry.get(type)?.title}</p>}
        </div>
        <Badge {...look}>{label}</Badge>
      </div>
      <Executions span={span} spans={spans} onSelect={onSelect} />
      {waits.length > 0 && (
        <Section title="Waiting for">
          <OpenWaits run={run} waits={waits} />
        </Section>
      )}
      <Section title="What happened">
        <ShowMore key={span.id} items={span.entries} first={5}>
          {(entry) => <Happening key={entry.seq} entry={entry} from={span.from} />}
        </ShowMore>
      </Section>
      <Values key={span.id} runId={run.runId} span={span} type={type} />
    </>
  );
}

/** Steps through the executions of a node that ran more than once. */
function Executions({ span, spans, onSelect }: Pick<StepDetailsProps, "span" | "spans" | "onSelect">) {
  const { node } = span;
  const all = useMemo(
    () => spans.filter((other) => node !== null && other.node === node && other.state !== "moment"),
    [spans, node],
  );
  const index = all.indexOf(span);
  if (all.length < 2 || index < 0) return null;
  return (
    <div className="flex items-center border-b py-1 pr-2 pl-4 text-muted text-xs">
      <span className="flex-1">
        Execution {formatCount(index + 1)} of {formatCount(all.length)}
      </span>
      <IconButton
        size="sm"
        label="Previous execution"
        icon={ChevronLeft}
        disabled={index === 0}
        onClick={() => onSelect(all[index - 1])}
      />
      <IconButton
        size="sm"
        label="Next execution"
        icon={ChevronRight}
        disabled={index === all.length - 1}
        onClick={() => onSelect(all[index + 1])}
      />
    </div>
  );
}

function Values({ runId, span, type }: { runId: string; span: Span; type: string | undefined }) {
  const first = useEntryValues(runId, span.entries[0]);
  const last = useEntryValues(runId, lastEntry(span));
  if (!first.data || !last.data) return <Pending query={first.data ? last : first} />;
  const input = last.data.input ?? first.data.input;
  const output = span.to === undefined ? undefined : last.data.output;
  const error = span.state === "failed" && isJsonObject(output?.error) ? output.error.message : undefined;
  const definition = registry.get(type ?? "");
  const child = definition?.calledPipelines ? output?.runId : undefined;
  const logs = last.data.logs ?? [];
  return (
    <>
      <div className="flex flex-col gap-3 border-b px-4 py-3.5 empty:hidden">
        {typeof error === "string" && <Callout tone="danger">{error}</Callout>}
        {definition?.does === "emit" && <Emitted runId={runId} span={span} />}
        {typeof child === "string" && <RunLink id={child} withStatus />}
        {input && <JsonView label="Input" value={input} />}
        {output && <JsonView label="Output" value={output} />}
      </div>
      {logs.length > 0 && (
        <Section title="Logs">
          <pre className="wrap-anywhere whitespace-pre-wrap rounded-md border bg-sunken px-2.5 py-2 font-mono text-xs leading-5">
            {logs.join("\n")}
          </pre>
        </Section>
      )}
    </>
  );
}

function Happening({ entry, from }: { entry: JournalEntry; from: number }) {
  const after = Date.parse(entry.at) - from;
  return (
    <div className="wrap-anywhere">
      {describeEntry(entry)}
      {entry.by && (
        <>
          {entry.kind === "event" ? " from " : " by "}
          <ActorName actor={entry.by} />
        </>
      )}
      {entry.kind === "ended" && entry.message && `: ${entry.message}`}
      <p className="text-faint text-xs">
        {formatDateTime(entry.at)} {after > 0 && `· after ${formatDuration(after)}`}
      </p>
    </div>
  );
}
