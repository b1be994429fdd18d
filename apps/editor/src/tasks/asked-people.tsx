import type { AskedQuestion, GivenDecision, Run } from "@signalbox/model";
import { useInfiniteQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../api/client.ts";
import { useCan, useDeclarations } from "../api/queries.ts";
import { pagedQuery } from "../api/route-query.ts";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { LoadMore } from "../ui/load-more.tsx";
import { Card } from "../ui/page.tsx";
import { ShowMore } from "../ui/show-more.tsx";
import { DecisionForm } from "./decision-form.tsx";
import { DecisionNotes } from "./decision-notes.tsx";
import { HandOnDialog } from "./hand-on-dialog.tsx";
import { refreshTasks } from "./refresh.ts";
import { describeQuorum, TASK_LOOKS } from "./task-looks.ts";

interface AskedPersonProps {
  run: Run;
  question: AskedQuestion;
  task: AskedQuestion["tasks"][number];
}

function TestDecisionDialog({ run, question, task, onClose }: AskedPersonProps & { onClose(): void }) {
  const models = useDeclarations()?.models ?? new Map();
  async function decide(given: GivenDecision) {
    await api.request("POST /api/runs/:id/test-decision", {
      params: { id: run.runId },
      body: { ...given, task: task.id },
    });
    onClose();
    await refreshTasks();
  }
  return (
    <Dialog size="sm" title={question.title} description={`Decide as ${task.person} would.`} onOpenChange={onClose}>
      {question.message && <p className="wrap-anywhere whitespace-pre-wrap">{question.message}</p>}
      <DecisionForm fields={question.fields} models={models} onDecide={decide} />
    </Dialog>
  );
}

function AskedPerson(props: AskedPersonProps) {
  const { id, person, status, decision, handedTo, guest, mailError } = props.task;
  const { test } = props.run;
  const [acts, setActs] = useState(false);
  const mayAct = useCan(test ? "edit" : "admin") && status === "open";
  const close = () => setActs(false);
  return (
    <div>
      <div className="flex min-h-7 items-center gap-2">
        <span className="min-w-0 flex-1 truncate" title={person}>
          {decision?.by ?? person} {guest && <span className="text-faint">· guest</span>}
        </span>
        {mayAct && (
          <Button
            size="sm"
            aria-label={`${test ? "Decide as" : "Reassign the task of"} ${person}`}
            onClick={() => setActs(true)}
          >
            {test ? "Decide" : "Reassign"}
          </Button>
        )}
        <Badge {...TASK_LOOKS[status]} />
      </div>
      {decision && <DecisionNotes decision={decision} />}
      {handedTo && <p className="wrap-anywhere text-muted text-xs">To {handedTo}</p>}
      {mailError && status === "open" && <p className="wrap-anywhere text-danger text-xs">{mailError}</p>}
      {acts &&
        (test ? <TestDecisionDialog {...props} onClose={close} /> : <HandOnDialog taskId={id} onClose={close} />)}
    </div>
  );
}

/** Whom a run has asked, and who decided. In a test run its author can decide for each of them. */
export function AskedPeople({ run }: { run: Run }) {
  const pages = useInfiniteQuery(pagedQuery("GET /api/runs/:id/questions", { params: { id: run.runId } }));
  return (
    <>
      {pages.data?.pages
        .flatMap(({ questions }) => questions)
        .map((question) => (
          <Card key={question.id} className="flex flex-col gap-1.5 p-3">
            <div>
              <p className="wrap-anywhere line-clamp-2 font-semibold">{question.title}</p>
              <p className="text-muted text-xs">{describeQuorum(question)}</p>
            </div>
            <ShowMore items={question.tasks}>
              {(task) => <AskedPerson key={task.id} run={run} question={question} task={task} />}
            </ShowMore>
          </Card>
        ))}
      <LoadMore query={pages} />
    </>
  );
}
