import type { Run } from "@signalbox/model";
import { useMutation } from "@tanstack/react-query";
import { CircleSlash } from "lucide-react";
import { useState } from "react";
import { api } from "../api/client.ts";
import { refreshShown } from "../api/live-updates.ts";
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

export function CancelButton({ run }: { run: Run }) {
  // Settled when the dialog opens, so that an undo which begins meanwhile is not stopped by a click meant as a cancel.
  const [asked, setAsked] = useState<{ force: boolean }>();
  const cancel = useMutation({
    mutationFn: () => api.cancel(run.runId, asked),
    onSuccess: () => setAsked(undefined),
    onSettled: refreshShown,
  });
  const plan = useUndoPlan(run, asked?.force === false);
  const { button, ...words } = (asked?.force ?? run.undoing) ? FORCING : CANCELLING;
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
