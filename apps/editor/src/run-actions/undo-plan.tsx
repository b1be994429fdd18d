import type { Run } from "@signalbox/model";
import type { Reply } from "@signalbox/model/api";
import { useQuery } from "@tanstack/react-query";
import { Undo2 } from "lucide-react";
import { routeQuery } from "../api/route-query.ts";

type UndoPlan = Reply<"GET /api/runs/:id/undo-plan">;

/** What the run would undo if it were stopped now, if anything. */
export function useUndoPlan(run: Run, enabled: boolean): UndoPlan | undefined {
  const { data } = useQuery({ ...routeQuery("GET /api/runs/:id/undo-plan", { params: { id: run.runId } }), enabled });
  return enabled && data?.steps.length ? data : undefined;
}

export function UndoSteps({ plan }: { plan: UndoPlan }) {
  return (
    <section aria-label="What will be undone" className="flex flex-col gap-2 text-sm">
      <p className="font-medium">These will be undone, in this order:</p>
      <ol className="flex flex-col gap-1.5">
        {plan.steps.map(({ node, label, count, uncertain }, index) => (
          <li key={index} className="flex items-center gap-2">
            <Undo2 aria-hidden className="size-4 shrink-0 text-muted" />
            <span>
              {label ?? node}
              {count > 1 && ` × ${count}`}
              {uncertain && <span className="text-muted"> · may have gone through</span>}
            </span>
          </li>
        ))}
      </ol>
      {!plan.complete && <p className="text-muted">And earlier steps, which are too many to list.</p>}
    </section>
  );
}
