import type { Run } from "@signalbox/model";
import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { usePipelineNames } from "../api/queries.ts";
import { routeQuery } from "../api/route-query.ts";
import { MissedSignals } from "../run/missed-signals.tsx";
import { buttonClass } from "../ui/button.tsx";

/** A search that finds more is about a group of runs, not about one order. */
const MOST_EXPLAINED = 5;

/** Above the few runs that a search found: why they did not go on. */
export function WhyStuck({ runs }: { runs: Run[] }) {
  const nameOf = usePipelineNames();
  if (runs.length > MOST_EXPLAINED) return null;
  return (
    <div className="flex max-h-1/2 shrink-0 flex-col gap-2 overflow-y-auto border-b px-4 py-3 empty:hidden md:px-6">
      {runs.map(({ runId, pipeline }) => (
        <MissedSignals key={runId} runId={runId} name={nameOf(pipeline)} />
      ))}
    </div>
  );
}

/** For a search that found no run: keys that are nearly it, and the last signal that was sent with it. */
export function OtherLeads({ q }: { q: string }) {
  const keys = useQuery(routeQuery("GET /api/similar-keys", { query: { q } })).data?.keys ?? [];
  const [firing] = useQuery(routeQuery("GET /api/firings", { query: { key: q, limit: 1 } })).data?.firings ?? [];
  const look = buttonClass({ className: "max-w-full" });
  return (
    <>
      {keys.map((key) => (
        <Link key={key} to="/runs" search={{ q: key }} className={look}>
          <span className="truncate">Did you mean {key}?</span>
        </Link>
      ))}
      {firing && (
        <Link to="/signals" search={{ key: q, firing: firing.firingId }} className={look}>
          <span className="truncate">{firing.signal} was sent with this key</span>
        </Link>
      )}
    </>
  );
}
