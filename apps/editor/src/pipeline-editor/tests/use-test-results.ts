import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { testsQuery } from "../../saved-tests/stored-tests.ts";
import { inWorker } from "../../saved-tests/worker/in-worker.ts";
import { useEditor } from "../draft/hooks.ts";
import type { DraftSubject } from "../rehearsal/use-subject.ts";

/** The pipeline's tests and their results on the draft. They run again whenever either has changed. */
export function useTestResults(subject: DraftSubject) {
  const stored = useQuery(testsQuery(useEditor().pipelineId));
  const tests = stored.data ?? [];
  const enabled = subject.isReady && tests.length > 0;
  const running = useQuery({
    queryKey: ["test results", subject.key, JSON.stringify(tests)],
    enabled,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 60_000,
    structuralSharing: false,
    placeholderData: enabled ? keepPreviousData : undefined,
    async queryFn({ signal }) {
      const loaded = await subject.load();
      return { ...(await inWorker(signal, (jobs) => jobs.runTests(loaded, tests))), subject: loaded };
    },
  });
  const failed = running.data?.results.filter(({ failure }) => failure !== null) ?? [];
  return { stored, tests, running, failed };
}
