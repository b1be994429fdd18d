import type { Progress } from "@signalbox/rehearsal";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { proxy } from "comlink";
import { create } from "zustand";
import { inWorker } from "../../saved-tests/worker/in-worker.ts";
import type { Choices } from "../rehearsal/choices.ts";
import type { DraftSubject } from "../rehearsal/use-subject.ts";

/** The exploration that is under way. */
export const useProgress = create<Progress & { stopping: boolean }>(() => ({
  states: 0,
  outcomes: 0,
  stopping: false,
}));

/** It ends with what it has found so far. */
export const stopExploring = (): void => useProgress.setState({ stopping: true });

function report(progress: Progress): boolean {
  useProgress.setState(progress);
  return !useProgress.getState().stopping;
}

/** Explores the draft, and again whenever it has changed. Until that is done, it gives the result before. */
export function useExploration(subject: DraftSubject, { payload, effort }: Choices) {
  return useQuery({
    queryKey: ["exploration", subject.key, JSON.stringify(payload), effort],
    enabled: subject.isReady,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 60_000,
    structuralSharing: false,
    placeholderData: keepPreviousData,
    async queryFn({ signal }) {
      useProgress.setState(useProgress.getInitialState());
      const loaded = await subject.load();
      const exploration = await inWorker(signal, (jobs) => jobs.explore(loaded, { payload, effort }, proxy(report)));
      return { ...exploration, subject: loaded };
    },
  });
}

export type ExplorationQuery = ReturnType<typeof useExploration>;
