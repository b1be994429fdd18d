import type { Task } from "@signalbox/model";
import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { ChevronRight, ListChecks, Plane } from "lucide-react";
import { useState } from "react";
import { meQuery } from "../api/queries.ts";
import { pagedQuery } from "../api/route-query.ts";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { EmptyState, Pending } from "../ui/empty-state.tsx";
import { LoadMore } from "../ui/load-more.tsx";
import { Card, Page, PageHeader } from "../ui/page.tsx";
import { RelativeTime } from "../ui/time.tsx";
import { AbsenceDialog, AbsenceNotice, useAbsence } from "./absence.tsx";
import { POLLED, TASK_LOOKS } from "./task-looks.ts";

function useTasks(decided: boolean) {
  const query = { decided, limit: decided ? 10 : 50 };
  const pages = useInfiniteQuery({ ...pagedQuery("GET /api/tasks", { query }), ...POLLED });
  return { pages, tasks: pages.data?.pages.flatMap((page) => page.tasks) ?? [] };
}

function TaskRow({ task: { id, title, status, deadline, decision, askedAt, person } }: { task: Task }) {
  const isOthers = person !== useQuery(meQuery).data?.account?.email;
  return (
    <li>
      <Link
        to="/tasks/$id"
        params={{ id }}
        className="flex min-h-15 items-center gap-3 px-4 py-2.5 -outline-offset-2 hover:bg-sunken"
      >
        <div className="min-w-0 flex-1">
          <p dir="auto" className="wrap-anywhere line-clamp-2 font-medium text-base">
            {title || "A request"}
          </p>
          <p className="truncate text-muted text-xs">
            {decision ? "Decided" : "Asked"} <RelativeTime at={decision?.at ?? askedAt} />
            {deadline && (
              <>
                {" · closes "}
                <RelativeTime at={deadline} />
              </>
            )}
            {isOthers && ` · for ${person}`}
          </p>
        </div>
        {decision && <Badge {...TASK_LOOKS[status]} />}
        <ChevronRight className="size-4 shrink-0 text-faint" />
      </Link>
    </li>
  );
}

function TaskList({ title, tasks, pages }: ReturnType<typeof useTasks> & { title: string }) {
  return (
    <section className="flex flex-col gap-2">
      <h2 className="font-semibold text-muted">{title}</h2>
      <Card className="flex flex-col overflow-hidden">
        <ul aria-label={title} className="divide-y">
          {tasks.map((task) => (
            <TaskRow key={task.id} task={task} />
          ))}
        </ul>
        <LoadMore query={pages} />
      </Card>
    </section>
  );
}

export function TasksPage() {
  const [open, decided, absence] = [useTasks(false), useTasks(true), useAbsence()];
  const [namesDeputy, setNamesDeputy] = useState(false);
  return (
    <Page title="My tasks">
      <PageHeader title="My tasks">
        <Button icon={Plane} onClick={() => setNamesDeputy(true)}>
          Name a deputy
        </Button>
      </PageHeader>
      <div className="flex-1 overflow-y-auto bg-canvas">
        <div className="mx-auto flex w-full max-w-xl flex-col gap-6 px-4 py-5">
          {absence && <AbsenceNotice absence={absence} />}
          {!open.pages.data ? (
            <Pending query={open.pages} />
          ) : open.tasks.length > 0 || open.pages.hasNextPage ? (
            <TaskList title="To decide" {...open} />
          ) : (
            <EmptyState icon={ListChecks} title="Nothing to decide">
              When someone needs your approval, the request shows here.
            </EmptyState>
          )}
          {decided.tasks.length > 0 && <TaskList title="Decided by you" {...decided} />}
        </div>
      </div>
      {namesDeputy && <AbsenceDialog absence={absence} onClose={() => setNamesDeputy(false)} />}
    </Page>
  );
}
