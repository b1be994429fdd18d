import type { Run } from "@signalbox/model";
import { useMutation } from "@tanstack/react-query";
import { Undo2 } from "lucide-react";
import { useState } from "react";
import { api } from "../api/client.ts";
import { refreshShown } from "../api/live-updates.ts";
import { Button } from "../ui/button.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { UndoSteps, useUndoPlan } from "./undo-plan.tsx";

/** For a failed run that has kept what it did. */
export function UndoButton({ run }: { run: Run }) {
  const [asking, setAsking] = useState(false);
  const undo = useMutation({
    mutationFn: () => api.undo(run.runId),
    onSuccess: () => setAsking(false),
    onSettled: refreshShown,
  });
  const plan = useUndoPlan(run, run.error?.code !== "undo-failed");
  if (!plan) return null;
  return (
    <>
      <Button icon={Undo2} onClick={() => setAsking(true)}>
        Undo
      </Button>
      <ConfirmDialog
        open={asking}
        onOpenChange={setAsking}
        title="Undo this run?"
        description="It cannot be retried afterwards."
        confirmLabel="Undo run"
        cancelLabel="Keep it"
        danger
        busy={undo.isPending}
        onConfirm={() => undo.mutate()}
      >
        <UndoSteps plan={plan} />
      </ConfirmDialog>
    </>
  );
}
