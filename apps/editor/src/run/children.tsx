import type { Run } from "@signalbox/model";
import { useInfiniteQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { useState } from "react";
import { usePipelineNames } from "../api/queries.ts";
import { pagedQuery } from "../api/route-query.ts";
import { AnswerButtons } from "../run-actions/answer-buttons.tsx";
import { Button } from "../ui/button.tsx";
import { Mono } from "../ui/facts.tsx";
import type { HeldRow } from "../ui/held-rows.ts";
import { RunStatus } from "../ui/run-status.tsx";
import { Segmented } from "../ui/tabs.tsx";
import { type Hold, useHeldRows } from "../ui/use-hold.ts";
import { Section } from "./section.tsx";

const VIEWS = [
  { value: "all", label: "All" },
  { value: "waiting", label: "Waiting" },
  { value: "failed", label: "Failed" },
] as const;

/** The runs that this one started. Among many, those that need someone can be picked out. */
export function Children({ runId, hold }: { runId: string; hold: Hold }) {
  const [view, setView] = useState<(typeof VIEWS)[number]["value"]>("all");
  const filters = { parent: runId, status: view === "all" ? undefined : view };
  const pages = useInfiniteQuery(pagedQuery("GET /api/runs", { query: { ...filters, limit: 10 } }));
  const children = useHeldRows(pages.data?.pages.flatMap(({ runs }) => runs) ?? [], {
    held: hold.held,
    keyOf: (child) => child.runId,
    list: pages.isPlaceholderData ? undefined : view,
  });
  const [many, setMany] = useState(false);
  if (pages.hasNextPage && !many) setMany(true);
  if (children.length === 0 && !many) return null;
  const views = many && <Segmented label="Which children" options={VIEWS} value={view} onValueChange={setView} />;
  return (
    <Section title="Children" action={views}>
      {children.length === 0 && !pages.hasNextPage && <p className="text-faint">None.</p>}
      <table aria-label="Children" className="w-full table-fixed" {...hold.area}>
        <tbody>
          {children.map((child) => (
            <ChildRow key={child.shown.runId} {...child} />
          ))}
        </tbody>
      </table>
      {many && (
        <div className="flex items-center text-xs">
          {pages.hasNextPage && (
            <Button size="sm" busy={pages.isFetchingNextPage} onClick={() => pages.fetchNextPage()}>
              Show more
            </Button>
          )}
          <Link to="/runs" search={filters} className="link ml-auto">
            See them in Runs
          </Link>
        </div>
      )}
    </Section>
  );
}

/** Its buttons stay with the wait that it showed, even if the child has gone on to another. */
function ChildRow({ shown: child, latest }: HeldRow<Run>) {
  const nameOf = usePipelineNames();
  const wait = child.waits.find(({ answerWith }) => answerWith !== null);
  const isOpen = latest?.waits.some(({ id }) => id === wait?.id);
  const key = wait?.key ?? child.key ?? child.waitKey;
  return (
    <tr className="border-b last:border-b-0">
      <td className="py-2">
        <div className="flex items-center gap-2">
          <Link to="/runs/$id" params={{ id: child.runId }} className="link truncate">
            {nameOf(child.pipeline)}
          </Link>
          <span className="min-w-0 flex-1 truncate text-muted">{key !== null && <Mono>{key}</Mono>}</span>
          <RunStatus status={(latest ?? child).status} />
        </div>
        {wait && (
          <div className="mt-1.5 flex items-center gap-2">
            <span className="flex-1 truncate text-muted text-xs">
              {!isOpen ? "Ended" : wait.kind === "budget" ? "Over budget" : `Waits for ${wait.answerWith}`}
            </span>
            <AnswerButtons runId={child.runId} wait={wait} test={child.test} />
          </div>
        )}
      </td>
    </tr>
  );
}
