import type { Firing } from "@signalbox/model";
import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { Send } from "lucide-react";
import { useCan } from "../api/queries.ts";
import { routeQuery } from "../api/route-query.ts";
import { Outcome } from "../run/outcome.tsx";
import { ReasonCallout } from "../run/reason-callout.tsx";
import { ActorName, RunLink, RunLinks } from "../run/run-link.tsx";
import { Button } from "../ui/button.tsx";
import { Callout } from "../ui/callout.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Pending } from "../ui/empty-state.tsx";
import { Fact, Facts, Mono } from "../ui/facts.tsx";
import { formatDateTime } from "../ui/format.ts";
import { JsonView } from "../ui/json-view.tsx";

function Explanation({ firing }: { firing: Firing }) {
  const query = useQuery(routeQuery("GET /api/firings/:id/explanation", { params: { id: firing.firingId } }));
  if (!query.data) return <Pending query={query} />;
  return query.data.reasons
    .filter(({ code }) => code !== "delivered")
    .map((reason) => (
      <ReasonCallout key={`${reason.runId} ${reason.text}`} firing={firing} reason={reason}>
        {reason.runId && <RunLink id={reason.runId} />}
      </ReasonCallout>
    ));
}

export function FiringDialog({
  id,
  onSendAgain,
  onClose,
}: {
  id: string;
  onSendAgain: (firing: Firing) => void;
  onClose: () => void;
}) {
  const query = useQuery(routeQuery("GET /api/firings/:id", { params: { id } }));
  const firing = query.data;
  // Sent again, a test run's signal would reach real runs.
  const footer = useCan("emit") && firing && !firing.test && (
    <Button icon={Send} onClick={() => onSendAgain(firing)}>
      Send again
    </Button>
  );
  return (
    <Dialog title={firing?.signal ?? "Firing"} footer={footer} onOpenChange={onClose}>
      {firing ? (
        <>
          {firing.reached.length > 0 && !firing.batchedFor ? (
            firing.note && <Callout>{firing.note}</Callout>
          ) : (
            <Explanation firing={firing} />
          )}
          <Facts>
            <Fact name="Outcome">
              <Outcome outcome={firing.outcome} />
            </Fact>
            <Fact name="Key">{firing.key === null ? "None" : <Mono>{firing.key}</Mono>}</Fact>
            <Fact name="Sent">{formatDateTime(firing.at)}</Fact>
            <Fact name="Sent by">
              <ActorName actor={firing.by} />
            </Fact>
            <Fact name="Only to">
              {[firing.pipeline, firing.node, firing.runId].filter(Boolean).join(" · ") || null}
            </Fact>
            <Fact name="Mended">
              {firing.mendedAs && (
                <Link to="/signals" search={{ firing: firing.mendedAs }} className="link">
                  See the new firing
                </Link>
              )}
            </Fact>
            <Fact name="Reached">{firing.reached.length > 0 && <RunLinks ids={firing.reached} />}</Fact>
            <Fact name="Started">{firing.started.length > 0 && <RunLinks ids={firing.started} />}</Fact>
          </Facts>
          <JsonView label="Payload" value={firing.payload ?? null} />
          {firing.metadata && <JsonView label="Metadata" value={firing.metadata} />}
        </>
      ) : (
        <Pending query={query} />
      )}
    </Dialog>
  );
}
