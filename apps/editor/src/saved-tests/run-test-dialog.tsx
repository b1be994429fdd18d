import type { Run } from "@signalbox/model";
import { underLatestNames } from "@signalbox/model";
import { api } from "../api/client.ts";
import { calendarMap, calendarsQuery, envObject, envQuery, journalQuery, useDeclarations } from "../api/queries.ts";
import { queryClient } from "../api/query-client.ts";
import { formatDateTime } from "../ui/format.ts";
import { SaveTestDialog } from "./save-test-dialog.tsx";
import { inWorker } from "./worker/in-worker.ts";

export function RunTestDialog({ run, onClose }: { run: Run; onClose(): void }) {
  const declarations = useDeclarations();
  async function make(signal: AbortSignal) {
    const [file, journal, env] = await Promise.all([
      api.request("GET /api/runs/:id/file", { params: { id: run.runId }, signal }),
      queryClient.fetchQuery({ ...journalQuery(run.runId, { values: true }), staleTime: 0 }),
      queryClient.ensureQueryData(envQuery),
    ]);
    const calendars = calendarMap(await queryClient.ensureQueryData(calendarsQuery));
    const name = `As the run of ${formatDateTime(run.startedAt)}`;
    return inWorker(signal, (jobs) =>
      jobs.scenarioFromRun(
        { id: run.pipeline, file, declarations, env: envObject(env), calendars },
        name,
        run,
        underLatestNames(journal, run.moves),
      ),
    );
  }
  return (
    declarations && (
      <SaveTestDialog
        pipelineId={run.pipeline}
        description="It repeats this run, and keeps a copy of its data: payloads, and the replies to its calls."
        make={make}
        onClose={onClose}
      />
    )
  );
}
