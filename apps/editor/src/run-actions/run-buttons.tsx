import { isLive, type Run } from "@signalbox/model";
import { useMutation } from "@tanstack/react-query";
import { CircleSlash, RotateCcw } from "lucide-react";
import { useState } from "react";
import { api } from "../api/client.ts";
import { refreshShown } from "../api/live-updates.ts";
import { useCanOnRun } from "../api/queries.ts";
import { Button } from "../ui/button.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { RetryDialog } from "./retry-dialog.tsx";

/** Cancel for a run that lives, Retry for one that failed. */
export function RunButtons({ run }: { run: Run }) {
  const [asking, setAsking] = useState(false);
  const cancel = useMutation({
    mutationFn: () => api.cancel(run.runId),
    onSuccess: () => setAsking(false),
    onSettled: refreshShown,
  });
  const [retrying, setRetrying] = useState(false);
  // Someone else has retried it. If it fails again, the dialog must not come back by itself.
  if (retrying && run.status !== "failed") setRetrying(false);
  if (!useCanOnRun("operate", run.test)) return null;
  if (run.status === "failed") {
    return (
      <>
        <Button
          variant="primary"
          icon={RotateCcw}
          title="Go on from the node that failed"
          onClick={() => setRetrying(true)}
        >
          Retry
        </Button>
        {retrying && <RetryDialog runId={run.runId} onClose={() => setRetrying(false)} />}
      </>
    );
  }
  if (!isLive(run.status)) return null;
  return (
    <>
      <Button icon={CircleSlash} onClick={() => setAsking(true)}>
        Cancel
      </Button>
      <ConfirmDialog
        open={asking}
        onOpenChange={setAsking}
        title="Cancel this run?"
        description="Its waits close, and the runs that it is calling are cancelled too. This cannot be undone."
        confirmLabel="Cancel run"
        cancelLabel="Keep it"
        danger
        busy={cancel.isPending}
        onConfirm={() => cancel.mutate()}
      />
    </>
  );
}
