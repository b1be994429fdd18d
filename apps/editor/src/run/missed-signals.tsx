import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { routeQuery } from "../api/route-query.ts";
import { RelativeTime } from "../ui/time.tsx";
import { ReasonCallout } from "./reason-callout.tsx";

/** The signals that were probably meant for a run and did not reach it. `name` is what to call the run. */
export function MissedSignals({ runId, name }: { runId: string; name: string }) {
  const { data } = useQuery(routeQuery("GET /api/runs/:id/missed-signals", { params: { id: runId } }));
  return data?.missed.map(({ firing, reason }) => (
    <ReasonCallout
      key={firing.firingId}
      firing={firing}
      reason={reason}
      heading={
        <>
          {firing.signal} missed {name} <RelativeTime at={firing.at} />
        </>
      }
    >
      <Link to="/signals" search={{ firing: firing.firingId }} className="link text-xs">
        See the firing
      </Link>
    </ReasonCallout>
  ));
}
