import { underLatestNames } from "@signalbox/model";
import { useQuery } from "@tanstack/react-query";
import { useEffect, useMemo } from "react";
import { journalQuery, runQuery } from "../../api/queries.ts";
import { outputsOfJournal, overlayOfJournal } from "../../graph/overlay.ts";
import type { Session } from "../saving/session.ts";

export function useShownRun(runId: string | undefined) {
  const enabled = runId !== undefined;
  const run = useQuery({ ...runQuery(runId ?? ""), enabled });
  const journal = useQuery({ ...journalQuery(runId ?? "", { values: true }), enabled }).data;
  const moves = run.data?.moves;
  const entries = useMemo(() => journal && underLatestNames(journal, moves), [journal, moves]);
  return { run, entries };
}

/** Keeps the shown run's path on the canvas, and its values in the samples. */
export function useRunOnCanvas({ editor: { store, view }, runId }: Session): void {
  const { run, entries } = useShownRun(runId);
  useEffect(() => {
    view.setState({
      runOverlay: entries && overlayOfJournal(store.getState().file, entries),
      runOutputs: outputsOfJournal(entries ?? []),
    });
  }, [store, view, entries]);
  useEffect(() => {
    if (runId !== undefined) view.setState({ drawerTab: "run" });
  }, [view, runId]);

  const node = run.data?.error?.node ?? run.data?.waits[0]?.node;
  useEffect(() => {
    if (node) view.setState({ revealed: { node } });
  }, [view, node]);
}
