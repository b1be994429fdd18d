import type { SavedSignal } from "@signalbox/model";
import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { Bookmark } from "lucide-react";
import { useState } from "react";
import { api } from "../api/client.ts";
import { DeleteButton } from "../api/delete-button.tsx";
import { useCan, usePipelineNames } from "../api/queries.ts";
import { pagedQuery, routeQuery } from "../api/route-query.ts";
import { RunLink } from "../run/run-link.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { EmptyState, Pending } from "../ui/empty-state.tsx";
import { Fact, Facts, Mono } from "../ui/facts.tsx";
import { formatDateTime } from "../ui/format.ts";
import { JsonView } from "../ui/json-view.tsx";
import { RelativeTime } from "../ui/time.tsx";
import { useFilters } from "../ui/use-filters.ts";
import { type Column, ROW_TARGET, VirtualTable } from "../ui/virtual-table.tsx";
import { KEY_COLUMN, NoMatch, SignalFilters } from "./signal-filters.tsx";

const describeUse = ({ cleanup, inBatch }: SavedSignal) =>
  inBatch ? "The next batch" : cleanup ? "The next wait" : "Every wait";

export function SavedSignals() {
  const [{ signal, key }] = useFilters("/signals");
  const [inspected, setInspected] = useState<string>();
  const pages = useInfiniteQuery(pagedQuery("GET /api/saved-signals", { query: { signal, key } }));
  const rows = pages.data?.pages.flatMap(({ signals }) => signals);
  const nameOf = usePipelineNames();
  const operates = useCan("operate");
  const columns: Column<SavedSignal>[] = [
    {
      title: "Signal",
      cell: ({ id, signal }) => (
        <button type="button" className="font-medium" onClick={() => setInspected(id)} {...ROW_TARGET}>
          {signal}
        </button>
      ),
    },
    KEY_COLUMN,
    {
      title: "Kept for",
      className: "max-sm:hidden",
      cell: ({ pipeline, runId }) => (runId ? `One run of ${nameOf(pipeline)}` : nameOf(pipeline)),
    },
    {
      title: "Good for",
      className: "w-32 max-lg:hidden",
      cell: (saved) => <span className="text-muted">{describeUse(saved)}</span>,
    },
    {
      title: "Saved",
      className: "w-28 max-md:hidden",
      cell: ({ savedAt }) => <RelativeTime at={savedAt} className="text-muted" />,
    },
    {
      title: "Expires",
      className: "w-32 max-md:hidden",
      cell: ({ expiresAt }) => (
        <span className="text-muted">{expiresAt ? <RelativeTime at={expiresAt} /> : "Once taken"}</span>
      ),
    },
    {
      title: "Actions",
      untitled: true,
      className: "w-16 text-clip text-right",
      cell: ({ id, signal }) =>
        operates && (
          <DeleteButton
            what={`the saved ${signal}`}
            consequence="No wait will get it. Its firing stays on record."
            onDelete={() => api.request("DELETE /api/saved-signals/:id", { params: { id } })}
          />
        ),
    },
  ];
  return (
    <>
      <SignalFilters />
      {!rows ? (
        <Pending query={pages} />
      ) : rows.length > 0 ? (
        <VirtualTable label="Saved signals" columns={columns} rows={rows} keyOf={({ id }) => id} pages={pages} />
      ) : signal || key ? (
        <NoMatch what="saved signal" />
      ) : (
        <EmptyState icon={Bookmark} title="No saved signals">
          A signal that comes before its Long Wait has opened is kept here until the wait takes it.
        </EmptyState>
      )}
      {inspected && <SavedSignalDialog id={inspected} onClose={() => setInspected(undefined)} />}
    </>
  );
}

function SavedSignalDialog({ id, onClose }: { id: string; onClose: () => void }) {
  const query = useQuery(routeQuery("GET /api/saved-signals/:id", { params: { id } }));
  const saved = query.data;
  const nameOf = usePipelineNames();
  return (
    <Dialog title={saved ? `Saved ${saved.signal}` : "Saved signal"} onOpenChange={onClose}>
      {saved ? (
        <>
          <Facts>
            <Fact name="Key">{saved.key !== null && <Mono>{saved.key}</Mono>}</Fact>
            <Fact name="Kept for">{saved.runId ? <RunLink id={saved.runId} /> : nameOf(saved.pipeline)}</Fact>
            <Fact name="Good for">{describeUse(saved)}</Fact>
            <Fact name="Saved">{formatDateTime(saved.savedAt)}</Fact>
            <Fact name="Expires">{saved.expiresAt && formatDateTime(saved.expiresAt)}</Fact>
          </Facts>
          <JsonView label="Payload" value={saved.payload ?? null} />
        </>
      ) : (
        <Pending query={query} />
      )}
    </Dialog>
  );
}
