import { filesInPlay, SCENARIO_SUFFIX, type Scenario, type ScenarioFile } from "@signalbox/rehearsal";
import { CircleDashed, Download, FlaskConical, LoaderCircle, Plus, Route } from "lucide-react";
import { useState } from "react";
import { type SubjectFiles, withRegistry } from "../../saved-tests/worker/subject.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { Callout, ToneIcon } from "../../ui/callout.tsx";
import { downloadJson } from "../../ui/download.ts";
import { EmptyState, Pending } from "../../ui/empty-state.tsx";
import { messageOf, plural } from "../../ui/format.ts";
import { toast } from "../../ui/toast.tsx";
import { useEditor, useProblems } from "../draft/hooks.ts";
import { useChoices } from "../rehearsal/choices.ts";
import { Pane, Panes, ProblemsFirst, Row } from "../rehearsal/panes.tsx";
import { useSubject } from "../rehearsal/use-subject.ts";
import { CoveragePane } from "./coverage-pane.tsx";
import { EditTestDialog } from "./edit-test-dialog.tsx";
import { TestPane } from "./test-pane.tsx";
import { useTestResults } from "./use-test-results.ts";

/** As `signalbox test` takes it, beside the exported pipelines. */
function download(subject: SubjectFiles, scenarios: Scenario[]): void {
  const [pipeline = "", ...others] = [...filesInPlay(withRegistry(subject)).keys()].map((id) => `${id}.pipeline.json`);
  const file: ScenarioFile = { format: 1, pipeline, with: others.length > 0 ? others : undefined, scenarios };
  downloadJson(subject.id + SCENARIO_SUFFIX, file);
}

function NoTests({ onNew }: { onNew(): void }) {
  const { view, readOnly } = useEditor();
  const actions = (
    <>
      <Button icon={Route} variant="primary" onClick={() => view.setState({ drawerTab: "explore" })}>
        Choose an outcome
      </Button>
      <Button icon={Plus} onClick={onNew}>
        Write a test
      </Button>
    </>
  );
  return (
    <EmptyState icon={FlaskConical} title="No tests yet" className="min-h-full py-3" action={!readOnly && actions}>
      A test plays one path in a moment, even if it waits for a month. Save one from an outcome or from a run.
    </EmptyState>
  );
}

function TestList({ onEdit }: { onEdit(test?: Scenario): void }) {
  const { readOnly } = useEditor();
  const [choices, choose] = useChoices();
  const subject = useSubject();
  const { stored, tests, running, failed } = useTestResults(subject);
  const hasProblems = useProblems().length > 0;
  if (!stored.data) return <Pending query={stored} />;
  if (tests.length === 0) return <NoTests onNew={() => onEdit()} />;

  const ran = hasProblems ? undefined : running.data;
  const results = new Map(ran?.results.map((result) => [result.name, result]));
  const selected = tests.find(({ name }) => name === choices.test);
  const passed = `${results.size - failed.length} passed${failed.length > 0 ? `, ${failed.length} failed` : ""}`;
  const bar = (
    <>
      {running.isFetching && <LoaderCircle className="mr-1 size-4 shrink-0 animate-spin text-faint" />}
      <p aria-live="polite" className="flex-1 truncate font-medium">
        {running.isFetching ? "Running…" : ran ? passed : plural(tests.length, "test")}
      </p>
      {!readOnly && (
        <Button size="sm" variant="ghost" icon={Plus} onClick={() => onEdit()}>
          New test
        </Button>
      )}
      <IconButton
        size="sm"
        label="Download the tests"
        icon={Download}
        onClick={() => subject.load().then((loaded) => download(loaded, tests), toast.error)}
      />
    </>
  );
  return (
    <Panes>
      <Pane label="Results" bar={bar}>
        {hasProblems && <ProblemsFirst>to run the tests</ProblemsFirst>}
        {running.error && <Callout tone="danger">{messageOf(running.error)}</Callout>}
        <ul aria-label="Tests">
          {tests.map((test) => {
            const failure = results.get(test.name)?.failure;
            return (
              <Row key={test.name} selected={test === selected} onClick={() => choose({ test: test.name })}>
                {failure === undefined ? (
                  <CircleDashed className="mt-0.5 size-4 shrink-0 text-faint" />
                ) : (
                  <ToneIcon tone={failure ? "danger" : "success"} className="mt-0.5" />
                )}
                <span className="min-w-0 flex-1">{test.name}</span>
                {failure && <span className="font-medium text-danger text-xs leading-5">Failed</span>}
              </Row>
            );
          })}
        </ul>
      </Pane>
      {selected ? (
        <TestPane
          test={selected}
          result={results.get(selected.name)}
          file={ran?.subject.file}
          onEdit={() => onEdit(selected)}
        />
      ) : (
        ran && <CoveragePane coverage={ran.coverage} />
      )}
    </Panes>
  );
}

export function TestsTab() {
  const [editing, setEditing] = useState<{ test?: Scenario }>();
  return (
    <>
      <TestList onEdit={(test) => setEditing({ test })} />
      {editing && <EditTestDialog test={editing.test} onClose={() => setEditing(undefined)} />}
    </>
  );
}
