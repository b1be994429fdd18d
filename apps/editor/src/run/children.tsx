import type { Run } from "@signalbox/model";
import { useInfiniteQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { usePipelineNames } from "../api/queries.ts";
import { pagedQuery } from "../api/route-query.ts";
import { AnswerButtons } from "../run-actions/answer-buttons.tsx";
import { Button } from "../ui/button.tsx";
import { Mono } from "../ui/facts.tsx";
import { RunStatus } from "../ui/run-status.tsx";
import { Section } from "./section.tsx";

/** The runs that this one started. */
export function Children({ runId }: { runId: string }) {
  const pages = useInfiniteQuery(pagedQuery("GET /api/runs", { query: { parent: runId, limit: 10 } }));
  const children = pages.data?.pages.flatMap(({ runs }) => runs) ?? [];
  if (children.length === 0) return null;
  const all = (
    <Link to="/runs" search={{ parent: runId }} className="link">
      Filter them in Runs
    </Link>
  );
  return (
    <Section title="Children" action={pages.hasNextPage && all}>
      <table aria-label="Children" className="w-full table-fixed">
        <tbody>
          {children.map((child) => (
            <ChildRow key={child.runId} child={child} />
          ))}
        </tbody>
      </table>
      {pages.hasNextPage && (
        <Button
          size="sm"
          variant="ghost"
          className="self-start"
          busy={pages.isFetchingNextPage}
          onClick={() => pages.fetchNextPage()}
        >
          Show more
        </Button>
      )}
    </Section>
  );
}

function ChildRow({ child }: { child: Run }) {
  const nameOf = usePipelineNames();
  const wait = child.waits.find(({ answerWith }) => answerWith !== null);
  const key = wait?.key ?? child.key ?? child.waitKey;
  return (
    <tr className="border-b last:border-b-0">
      <td className="py-2">
        <div className="flex items-center gap-2">
          <Link to="/runs/$id" params={{ id: child.runId }} className="link truncate">
            {nameOf(child.pipeline)}
          </Link>
          <span className="min-w-0 flex-1 truncate text-muted">{key !== null && <Mono>{key}</Mono>}</span>
          <RunStatus status={child.status} />
        </div>
        {wait && (
          <div className="mt-1.5 flex items-center gap-2">
            <span className="flex-1 truncate text-muted text-xs">
              {wait.kind === "budget" ? "Over budget" : `Waits for ${wait.answerWith}`}
            </span>
            <AnswerButtons runId={child.runId} wait={wait} test={child.test} />
          </div>
        )}
      </td>
    </tr>
  );
}
