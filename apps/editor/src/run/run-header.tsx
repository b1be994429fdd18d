import type { PipelineFile, Run } from "@signalbox/model";
import { Link } from "@tanstack/react-router";
import { ChevronRight, PencilRuler } from "lucide-react";
import { RepairMenu } from "../repair/repair-menu.tsx";
import { RunButtons } from "../run-actions/run-buttons.tsx";
import { SaveRunAsTest } from "../saved-tests/save-run-as-test.tsx";
import { Badge } from "../ui/badge.tsx";
import { buttonClass } from "../ui/button.tsx";
import { RunStatus, TestBadge } from "../ui/run-status.tsx";

export function RunHeader({ run, name, file }: { run: Run; name: string; file: PipelineFile | undefined }) {
  const key = run.key ?? run.waitKey;
  return (
    <header className="flex min-h-12 shrink-0 flex-wrap items-center gap-2 border-b px-4 py-1.5 md:pl-6">
      <Link to="/runs" className="text-base text-muted hover:text-ink">
        Runs
      </Link>
      <ChevronRight className="size-3.5 text-faint" />
      <h1 className="max-w-[min(36rem,70vw)] truncate font-semibold text-base">
        {name}
        {key !== null && <span className="font-normal text-muted"> · {key}</span>}
      </h1>
      <RunStatus role="status" status={run.status} />
      {(run.undoing || run.undone) && <Badge tone="warning">{run.undoing ? "Undoing" : "Undone"}</Badge>}
      {run.test ? <TestBadge /> : <Badge title="The version that this run executes">v{run.version}</Badge>}
      <div className="ml-auto flex flex-wrap items-center justify-end gap-2">
        <Link
          to="/pipelines/$id"
          params={{ id: run.pipeline }}
          search={{ run: run.runId }}
          className={buttonClass({ variant: "ghost", className: "max-sm:hidden" })}
        >
          <PencilRuler className="size-3.5" />
          Open in the editor
        </Link>
        <SaveRunAsTest run={run} />
        <RepairMenu run={run} file={file} />
        <RunButtons run={run} />
      </div>
    </header>
  );
}
