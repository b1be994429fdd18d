import { type MoveTotals, NOTHING_MOVED, withMovePage } from "@signalbox/model";
import type { Sent } from "@signalbox/model/api";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { api } from "../api/client.ts";
import { refreshShown } from "../api/live-updates.ts";

export type MoveRequest = Sent<"POST /api/bulk/move", "body">;

/** Goes through the runs a request at a time, until it is done or told to stop. */
async function movePages(request: MoveRequest, goesOn: () => boolean, onPage: (totals: MoveTotals) => void) {
  let totals = NOTHING_MOVED;
  for (let cursor: string | null | undefined; cursor !== null && goesOn(); ) {
    const page = await api.request("POST /api/bulk/move", { body: { ...request, cursor } });
    totals = withMovePage(totals, page);
    onPage(totals);
    cursor = page.next;
  }
  return totals;
}

/** What a move would do, and how many runs have been looked at while that is being found out. */
export function useMovePreview(request: MoveRequest, enabled: boolean) {
  const [seen, setSeen] = useState(0);
  const noteSeen = ({ changed, refusals }: MoveTotals) =>
    setSeen(refusals.reduce((sum, { count }) => sum + count, changed));
  const query = useQuery({
    queryKey: ["move preview", request],
    queryFn: ({ signal }) => movePages({ ...request, dryRun: true }, () => !signal.aborted, noteSeen),
    placeholderData: (before) => before,
    gcTime: 0,
    enabled,
  });
  return { query, seen };
}

/** A run that has moved is left alone, so after a failure the same request simply goes on. */
export function useMove(request: MoveRequest, onDone: (totals: MoveTotals, isOpen: boolean) => void) {
  const [moved, setMoved] = useState(0);
  const isOpen = useRef(true);
  useEffect(() => {
    isOpen.current = true;
    return () => {
      isOpen.current = false;
    };
  }, []);
  const mutation = useMutation({
    mutationFn: () =>
      movePages(
        request,
        () => isOpen.current,
        ({ changed }) => setMoved(changed),
      ),
    onSuccess: (totals) => onDone(totals, isOpen.current),
    onSettled: refreshShown,
  });
  return { mutation, moved };
}
