import { isLive } from "@signalbox/model";
import { useMutation } from "@tanstack/react-query";
import { CircleSlash, ListChecks, RotateCcw } from "lucide-react";
import { useState } from "react";
import { api } from "../api/client.ts";
import { refreshShown } from "../api/live-updates.ts";
import { usePipelineNames } from "../api/queries.ts";
import { Button } from "../ui/button.tsx";
import { Callout } from "../ui/callout.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { Fact, Facts } from "../ui/facts.tsx";
import { formatDateTime, plural } from "../ui/format.ts";
import { Menu, MenuItem } from "../ui/menu.tsx";
import { toast } from "../ui/toast.tsx";
import type { RunFilters } from "./run-filters.ts";

const WORDS = {
  cancel: { verb: "Cancel", which: "live", done: "Cancelled", effect: "Their waits close. This cannot be undone." },
  retry: { verb: "Retry", which: "failed", done: "Retried", effect: "Each goes on from the node that failed." },
};
type Action = keyof typeof WORDS;

export function BulkActions({ filters }: { filters: RunFilters }) {
  const [action, setAction] = useState<Action>();
  const { status } = filters;
  return (
    <>
      <Menu trigger={<Button icon={ListChecks}>Bulk actions</Button>}>
        <MenuItem
          icon={RotateCcw}
          disabled={status !== undefined && status !== "failed"}
          onSelect={() => setAction("retry")}
        >
          Retry all that match…
        </MenuItem>
        <MenuItem
          icon={CircleSlash}
          danger
          disabled={status !== undefined && !isLive(status)}
          onSelect={() => setAction("cancel")}
        >
          Cancel all that match…
        </MenuItem>
      </Menu>
      {action && <BulkDialog action={action} filters={filters} onClose={() => setAction(undefined)} />}
    </>
  );
}

function BulkDialog({ action, filters, onClose }: { action: Action; filters: RunFilters; onClose: () => void }) {
  const { verb, which, done, effect } = WORDS[action];
  const { q, pipeline, status, parent, from, to } = filters;
  const nameOf = usePipelineNames();
  const acting = useMutation({
    mutationFn: () => api.request(`POST /api/runs/${action}`, { body: filters }),
    onSuccess({ changed }) {
      toast.success(`${done} ${plural(changed, "run")}.`);
      onClose();
    },
    onSettled: refreshShown,
  });
  return (
    <ConfirmDialog
      title={`${verb} every ${which} run that matches?`}
      description={effect}
      confirmLabel={`${verb} runs`}
      cancelLabel="Go back"
      danger={action === "cancel"}
      busy={acting.isPending}
      onConfirm={() => acting.mutate()}
      onOpenChange={onClose}
    >
      {Object.values(filters).some(Boolean) ? (
        <Facts>
          <Fact name="Search">{q}</Fact>
          <Fact name="Pipeline">{pipeline ? nameOf(pipeline) : "All"}</Fact>
          <Fact name="Status">{status}</Fact>
          <Fact name="Parent">{parent}</Fact>
          <Fact name="Started after">{from && formatDateTime(from)}</Fact>
          <Fact name="Before">{to && formatDateTime(to)}</Fact>
        </Facts>
      ) : (
        <Callout tone="warning">No filter is set, so this is every {which} run of every pipeline.</Callout>
      )}
    </ConfirmDialog>
  );
}
