import { emitResultSchema } from "@signalbox/model";
import { Link } from "@tanstack/react-router";
import { Outcome } from "./outcome.tsx";
import { RunLinks } from "./run-link.tsx";
import { lastEntry, type Span } from "./spans.ts";
import { useEntryValues } from "./use-entry-values.ts";

/** What became of the signal of an Emit Signal step, with the runs that it reached or started. */
export function Emitted({ runId, span }: { runId: string; span: Span }) {
  const first = useEntryValues(runId, span.entries[0]).data;
  const result = emitResultSchema.safeParse(useEntryValues(runId, lastEntry(span)).data?.output).data;
  const { signal, key } = first?.input ?? {};
  if (typeof signal !== "string") return null;
  const search = { tab: "firings", signal, key: key === undefined ? undefined : String(key) };
  return (
    <div className="flex flex-col gap-1.5">
      <div className="flex items-center justify-between gap-2">
        <Link to="/signals" search={search} className="truncate font-medium hover:underline">
          {signal}
          {search.key !== undefined && <span className="font-normal text-muted"> · {search.key}</span>}
        </Link>
        {result && <Outcome outcome={result.outcome} />}
      </div>
      {result && (
        <div className="border-l-2 pl-2.5">
          <RunLinks ids={[...new Set([...result.reached, ...result.started])]} />
        </div>
      )}
    </div>
  );
}
