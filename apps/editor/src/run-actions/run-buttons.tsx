import { isLive, type Run } from "@signalbox/model";
import { RotateCcw } from "lucide-react";
import { useState } from "react";
import { useCanOnRun } from "../api/queries.ts";
import { Button } from "../ui/button.tsx";
import { CancelButton, CancelChildrenButton } from "./cancel-button.tsx";
import { RetryDialog } from "./retry-dialog.tsx";
import { UndoButton } from "./undo-button.tsx";

/** Cancel for a run that lives, Undo and Retry for one that failed. */
export function RunButtons({ run }: { run: Run }) {
  const [retrying, setRetrying] = useState(false);
  // Someone else has retried it. If it fails again, the dialog must not come back by itself.
  if (retrying && run.status !== "failed") setRetrying(false);
  if (!useCanOnRun("operate", run.test)) return null;
  if (isLive(run.status)) return <CancelButton run={run} />;
  if (run.status !== "failed" || run.undone) return null;
  return (
    <>
      <CancelChildrenButton run={run} />
      <UndoButton run={run} />
      <Button
        variant="primary"
        icon={RotateCcw}
        title="Go on from the node that failed"
        onClick={() => setRetrying(true)}
      >
        Retry
      </Button>
      {retrying && <RetryDialog run={run} onClose={() => setRetrying(false)} />}
    </>
  );
}
