import type { JournalEntry } from "@signalbox/model";
import { skipToken, useQuery } from "@tanstack/react-query";
import { api } from "../api/client.ts";

/** An entry with its input and output, which the timeline's copy of the journal leaves out. It never changes. */
export function useEntryValues(runId: string, entry: JournalEntry | undefined) {
  return useQuery({
    queryKey: ["journal entry", runId, entry?.seq],
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 30_000,
    queryFn: entry
      ? async ({ signal }) => {
          const query = { after: entry.seq - 1, limit: 1 };
          return (
            (await api.request("GET /api/runs/:id/journal", { params: { id: runId }, query, signal })).entries[0] ??
            entry
          );
        }
      : skipToken,
  });
}
