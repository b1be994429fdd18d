import { useQuery } from "@tanstack/react-query";
import { routeQuery } from "../../api/route-query.ts";
import { Pending } from "../../ui/empty-state.tsx";
import { RunStatus } from "../../ui/run-status.tsx";
import { RelativeTime } from "../../ui/time.tsx";
import { useSession } from "../saving/session.ts";

const LISTED = 20;

/** The pipeline's latest runs, to load one onto the canvas. */
export function RecentRuns() {
  const { pipeline, showRun } = useSession();
  const query = useQuery(routeQuery("GET /api/runs", { query: { pipeline: pipeline.id, limit: LISTED } }));
  const runs = query.data?.runs;
  if (!runs) return <Pending query={query} />;
  if (runs.length === 0)
    return <p className="px-3 py-3 text-muted">No runs yet. Press Test to watch the draft run on the canvas.</p>;
  return (
    <div className="p-1.5">
      <p className="px-1.5 pb-1 text-faint text-xs">
        Choose a run to see its path on the canvas and its values in the fields.
      </p>
      <ul aria-label="Recent runs">
        {runs.map(({ runId, status, key, waitKey, test, version, startedAt }) => (
          <li key={runId}>
            <button
              type="button"
              className="flex h-8 w-full items-center gap-3 rounded-md px-1.5 text-left -outline-offset-2 hover:bg-hover"
              onClick={() => showRun(runId)}
            >
              <span className="flex w-26 shrink-0">
                <RunStatus status={status} />
              </span>
              <code className="flex-1 truncate text-xs">{key ?? waitKey ?? runId}</code>
              <span className="text-muted text-xs">{test ? "Test" : `Version ${version}`}</span>
              <RelativeTime at={startedAt} className="w-20 text-right text-muted text-xs" />
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
