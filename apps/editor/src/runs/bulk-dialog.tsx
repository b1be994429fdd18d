import type { Reply } from "@signalbox/client";
import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { api } from "../api/client.ts";
import { refreshShown } from "../api/live-updates.ts";
import { usePipelineNames } from "../api/queries.ts";
import { routeQuery } from "../api/route-query.ts";
import { RunLink } from "../run/run-link.tsx";
import { RetryPlan } from "../run-actions/retry-plan.tsx";
import { Button } from "../ui/button.tsx";
import { Callout } from "../ui/callout.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Pending } from "../ui/empty-state.tsx";
import { Fact, Facts } from "../ui/facts.tsx";
import { formatDateTime, plural } from "../ui/format.ts";
import { RUN_STATUS_LOOKS } from "../ui/run-status.tsx";
import { ShowMore } from "../ui/show-more.tsx";
import { toast } from "../ui/toast.tsx";
import { CONFIRMATION, ErasePreview, erasePreviewQuery } from "./erase-preview.tsx";
import { describeCount } from "./run-count.tsx";
import type { RunFilters } from "./run-filters.ts";

const WORDS = {
  cancel: { verb: "Cancel", which: "live", done: "Cancelled", effect: "Their waits close. This cannot be undone." },
  retry: { verb: "Retry", which: "failed", done: "Retried", effect: "Each goes on from the node that failed." },
  erase: {
    verb: "Erase",
    which: "ended",
    done: "Erased",
    effect: "Their journals, children and signals go too. This cannot be undone.",
  },
};
export type BulkAction = keyof typeof WORDS;

type Progress = Omit<Reply<"POST /api/bulk/cancel">, "next">;

/** Goes through the runs a request at a time, until it is done or the dialog is closed. */
function useBulkChange(action: BulkAction, filters: RunFilters & { restart?: true }, onDone: () => void) {
  const [progress, setProgress] = useState<Progress>({ changed: 0, refused: [] });
  // After a failure it goes on from here, so that no run is retried twice.
  const cursor = useRef<string>(undefined);
  const open = useRef(true);
  useEffect(() => {
    open.current = true;
    return () => {
      open.current = false;
    };
  }, []);
  const changing = useMutation({
    async mutationFn() {
      let { changed, refused } = progress;
      let signals = 0;
      do {
        const body = { ...filters, all: true, cursor: cursor.current };
        const page = await api.request(`POST /api/bulk/${action}`, { body });
        [changed, refused] = [changed + page.changed, [...refused, ...page.refused]];
        if ("signals" in page) signals += Number(page.signals);
        setProgress({ changed, refused });
        cursor.current = page.next ?? undefined;
      } while (cursor.current && open.current);
      return { changed, refused, signals };
    },
    onSuccess({ changed, refused, signals }) {
      if (refused.length > 0 && open.current) return;
      const strays = signals > 0 ? ` and ${plural(signals, "undelivered signal")}` : "";
      toast.success(
        `${WORDS[action].done} ${plural(changed, "run")}${strays}${cursor.current ? ", then stopped" : ""}.`,
      );
      if (open.current) onDone();
    },
    onSettled: refreshShown,
  });
  return { progress, changing };
}

function FilterFacts({
  filters: { q, pipeline, status, parent, from, to, endedFrom, tests, waitingLongerThan },
}: {
  filters: RunFilters;
}) {
  const nameOf = usePipelineNames();
  return (
    <Facts>
      <Fact name="Search">{q}</Fact>
      <Fact name="Pipeline">{pipeline ? nameOf(pipeline) : "All"}</Fact>
      <Fact name="Status">{status && RUN_STATUS_LOOKS[status].label}</Fact>
      <Fact name="Waiting">{waitingLongerThan && `over ${waitingLongerThan}`}</Fact>
      <Fact name="Parent">{parent && <RunLink id={parent} />}</Fact>
      <Fact name="Started after">{from && formatDateTime(from)}</Fact>
      <Fact name="Before">{to && formatDateTime(to)}</Fact>
      <Fact name="Ended since">{endedFrom && formatDateTime(endedFrom)}</Fact>
      <Fact name="Test runs">{tests === false && "Left out"}</Fact>
    </Facts>
  );
}

interface BulkDialogProps {
  action: BulkAction;
  filters: RunFilters;
  onClose: () => void;
}

export function BulkDialog({ action, filters, onClose }: BulkDialogProps) {
  const { verb, which, done, effect } = WORDS[action];
  const [restart, setRestart] = useState(false);
  const [typed, setTyped] = useState("");
  const isUnconfirmed = action === "erase" && typed.trim().toLowerCase() !== CONFIRMATION;
  const { progress, changing } = useBulkChange(action, restart ? { ...filters, restart } : filters, onClose);
  const planning = useQuery({
    ...routeQuery("GET /api/bulk/retry-plan", { query: { ...filters, restart } }),
    placeholderData: keepPreviousData,
    enabled: action === "retry" && changing.isIdle,
    gcTime: 0,
  });
  const counting = useQuery({
    ...routeQuery("GET /api/run-count", { query: { ...filters, action } }),
    enabled: changing.isIdle,
    gcTime: 0,
  });
  const previewing = useQuery({ ...erasePreviewQuery(filters), enabled: action === "erase" && changing.isIdle });
  const soFar = `${done} ${plural(progress.changed, "run")}`;

  if (changing.isSuccess && progress.refused.length > 0) {
    const description = `${plural(progress.refused.length, "run")} could not be changed.`;
    const footer = <Button onClick={onClose}>Done</Button>;
    return (
      <Dialog title={soFar} description={description} footer={footer} onOpenChange={onClose}>
        <ShowMore items={progress.refused}>
          {({ runId, detail }) => (
            <div key={runId} className="wrap-anywhere">
              <RunLink id={runId} />
              <p className="text-muted">{detail}</p>
            </div>
          )}
        </ShowMore>
      </Dialog>
    );
  }

  const counted = counting.data;
  const noRun = counted?.count === 0 && !counted.capped;
  const strays = noRun && previewing.data?.signals;
  const none = noRun && !strays && !previewing.isLoading;
  const runs = counted?.count ? describeCount(counted, `${which} run`) : `every ${which} run that matches`;
  const howMany = strays ? plural(strays, "undelivered signal") : runs;
  const footer = (
    <>
      <span aria-live="polite" className="mr-auto text-muted tabular-nums">
        {!changing.isIdle && `${soFar} so far`}
      </span>
      <Button onClick={onClose}>{changing.isPending ? "Stop" : "Go back"}</Button>
      <Button
        type="submit"
        variant={action === "retry" ? "primary" : "danger"}
        disabled={!counted || none || isUnconfirmed || planning.isLoading}
        busy={changing.isPending}
      >
        {verb} {strays ? "signals" : "runs"}
      </Button>
    </>
  );
  return (
    <Dialog
      size="sm"
      title={none ? `No ${which} run matches` : `${verb} ${howMany}?`}
      description={strays ? "No ended run matches. This cannot be undone." : !none && effect}
      footer={footer}
      onSubmit={() => changing.mutate()}
      onOpenChange={onClose}
    >
      {Object.values(filters).some(Boolean) ? (
        <FilterFacts filters={filters} />
      ) : (
        !none && <Callout tone="warning">No filter is set, so this is every {which} run of every pipeline.</Callout>
      )}
      {planning.data && <RetryPlan plan={planning.data} restart={restart} onRestartChange={setRestart} />}
      {!!planning.data?.refused.length && (
        <p className="text-muted">{plural(planning.data.refused.length, "run")} cannot be retried. You will see why.</p>
      )}
      {action === "erase" && !previewing.data && <Pending query={previewing} />}
      {previewing.data && !none && <ErasePreview preview={previewing.data} typed={typed} onType={setTyped} />}
      {planning.error && <Pending query={planning} />}
      {counting.error && <Pending query={counting} />}
    </Dialog>
  );
}
