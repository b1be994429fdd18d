import type { Run } from "@signalbox/model";
import { useMutation, useQuery } from "@tanstack/react-query";
import { CircleSlash } from "lucide-react";
import { useState } from "react";
import { api } from "../api/client.ts";
import { refreshShown } from "../api/live-updates.ts";
import { routeQuery } from "../api/route-query.ts";
import { Button } from "../ui/button.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { UndoSteps, useUndoPlan } from "./undo-plan.tsx";

const CANCELLING = {
  button: "Cancel",
  title: "Cancel this run?",
  description: "Its waits close, and the runs that it is calling are cancelled too. It cannot be resumed.",
  confirmLabel: "Cancel run",
  cancelLabel: "Keep it",
};
const FORCING = {
  button: "Stop undoing",
  title: "Stop undoing?",
  description: "The run ends as cancelled at once. What it has not undone yet stays as it is.",
  confirmLabel: "Stop undoing",
  cancelLabel: "Let it go on",
};

const CALLING_OFF = {
  button: "Cancel children",
  title: "Cancel this run's children?",
  description:
    "The runs that it was calling go on, since it may be retried. This cancels them, and closes their tasks.",
  confirmLabel: "Cancel children",
  cancelLabel: "Let them go on",
};

/** For a failed run, while a child of it is parked. */
export function CancelChildrenButton({ run }: { run: Run }) {
  const query = { parent: run.runId, status: "waiting", limit: 1 } as const;
  const parked = useQuery(routeQuery("GET /api/runs", { query })).data?.runs;
  // What an Undo branch has called is still needed.
  return parked?.length && run.error?.code !== "undo-failed" ? <CancelButton run={run} /> : null;
}

export function CancelButton({ run }: { run: Run }) {
  // Settled when the dialog opens, so that an undo which begins meanwhile is not stopped by a click meant as a cancel.
  const [asked, setAsked] = useState<{ force: boolean }>();
  const cancel = useMutation({
    mutationFn: () => api.cancel(run.runId, asked),
    onSuccess: () => setAsked(undefined),
    onSettled: refreshShown,
  });
  const hasFailed = run.status === "failed";
  const plan = useUndoPlan(run, asked?.force === false && !hasFailed);
  const { button, ...words } = hasFailed ? CALLING_OFF : (asked?.force ?? run.undoing) ? FORCING : CANCELLING;
  return (
    <>
      <Button icon={CircleSlash} onClick={() => setAsked({ force: !!run.undoing })}>
        {button}
      </Button>
      <ConfirmDialog
        {...words}
        open={asked !== undefined}
        onOpenChange={() => setAsked(undefined)}
        danger
        busy={cancel.isPending}
        onConfirm={() => cancel.mutate()}
      >
        {plan && <UndoSteps plan={plan} />}
      </ConfirmDialog>
    </>
  );
}
