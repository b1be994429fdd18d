import type { Run } from "@signalbox/model";
import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../api/client.ts";
import { refreshShown } from "../api/live-updates.ts";
import { pipelinesQuery } from "../api/queries.ts";
import { routeQuery } from "../api/route-query.ts";
import { Button } from "../ui/button.tsx";
import { Callout } from "../ui/callout.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Pending } from "../ui/empty-state.tsx";
import { Checkbox } from "../ui/toggle.tsx";
import { needsRestart, RetryPlan } from "./retry-plan.tsx";

export function RetryDialog({ run, onClose }: { run: Run; onClose: () => void }) {
  const { runId } = run;
  const published = useQuery(pipelinesQuery).data?.find(({ id }) => id === run.pipeline)?.version ?? 0;
  // The plan is for the failure at which the dialog was opened.
  const [endedAt] = useState(run.endedAt ?? undefined);
  const [moves, setMoves] = useState(false);
  const [restart, setRestart] = useState(false);
  const [force, setForce] = useState(false);
  const planning = useQuery({
    ...routeQuery("GET /api/runs/:id/retry-plan", { params: { id: runId }, query: { restart } }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const retry = useMutation({
    mutationFn: () => api.retry(runId, { restart, force, endedAt, version: moves ? published : undefined }),
    onSuccess: onClose,
    onSettled: refreshShown,
  });
  const plan = planning.data;
  const refusal = plan?.refused[0];
  const isGivenUp = refusal?.code === "given-up";
  const possible = plan !== undefined && (!refusal || (isGivenUp && force)) && (restart || !needsRestart(plan));
  const footer = (
    <>
      <Button onClick={onClose}>Go back</Button>
      <Button type="submit" variant="primary" disabled={!possible} busy={retry.isPending}>
        Retry
      </Button>
    </>
  );
  return (
    <Dialog
      size="sm"
      title="Retry this run?"
      description="It goes on from the node that failed. Steps that have finished are not repeated."
      footer={footer}
      onSubmit={() => possible && retry.mutate()}
      onOpenChange={onClose}
    >
      {isGivenUp && (
        <Callout tone="warning">
          <p className="mb-1.5">
            The run that called this one no longer waits for it. It may have done this work another way, or called it
            off.
          </p>
          <Checkbox label="Retry all the same" checked={force} onCheckedChange={setForce} />
        </Callout>
      )}
      {refusal && !isGivenUp ? (
        <Callout tone="danger">{refusal.detail}</Callout>
      ) : plan ? (
        <RetryPlan plan={plan} restart={restart} onRestartChange={setRestart} />
      ) : (
        <Pending query={planning} />
      )}
      {!run.test && published > run.version && (
        <Checkbox
          label={`Move it from version ${run.version} to version ${published} first`}
          hint="A call that is different there is sent under a new idempotency key."
          checked={moves}
          onCheckedChange={setMoves}
        />
      )}
    </Dialog>
  );
}
