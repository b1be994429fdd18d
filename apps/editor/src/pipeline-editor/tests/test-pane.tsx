import type { PipelineFile } from "@signalbox/model";
import type { Scenario, ScenarioResult } from "@signalbox/rehearsal";
import { useMutation } from "@tanstack/react-query";
import { Pencil, Trash2, X } from "lucide-react";
import { useEffect, useMemo } from "react";
import { overlayOfJournal } from "../../graph/overlay.ts";
import { StepList } from "../../saved-tests/step-list.tsx";
import { changeTests, saveTest } from "../../saved-tests/stored-tests.ts";
import { IconButton } from "../../ui/button.tsx";
import { Callout } from "../../ui/callout.tsx";
import { toast } from "../../ui/toast.tsx";
import { useCanvasOverlay, useEditor } from "../draft/hooks.ts";
import { useChoices } from "../rehearsal/choices.ts";
import { Pane } from "../rehearsal/panes.tsx";

interface TestPaneProps {
  test: Scenario;
  result?: ScenarioResult;
  /** What it ran on. */
  file?: PipelineFile;
  onEdit(): void;
}

/** One test, with the path that its run took on the canvas. */
export function TestPane({ test, result, file, onEdit }: TestPaneProps) {
  const { pipelineId, readOnly, view } = useEditor();
  const [, choose] = useChoices();
  useCanvasOverlay(useMemo(() => file && result && overlayOfJournal(file, result.path), [file, result]));
  const node = result?.path.findLast((entry) => entry.node !== null)?.node;
  useEffect(() => {
    if (node) view.setState({ revealed: { node } });
  }, [view, node]);
  const remove = useMutation({
    mutationFn: (gone: Scenario) => changeTests(pipelineId, (tests) => tests.filter(({ name }) => name !== gone.name)),
    onSuccess(_, gone) {
      const undo = () => saveTest(pipelineId, gone).catch(toast.error);
      toast.success("The test is deleted.", { action: { label: "Undo", onClick: undo } });
    },
  });
  const bar = (
    <>
      <p title={test.name} className="flex-1 truncate font-medium">
        {test.name}
      </p>
      {!readOnly && <IconButton size="sm" label="Edit test" icon={Pencil} onClick={onEdit} />}
      {!readOnly && <IconButton size="sm" label="Delete test" icon={Trash2} onClick={() => remove.mutate(test)} />}
      <IconButton size="sm" label="Show coverage" icon={X} onClick={() => choose({ test: undefined })} />
    </>
  );
  return (
    <Pane label="Selected test" bar={bar}>
      {result?.failure && (
        <Callout tone="danger" className="mb-1 whitespace-pre-line">
          {result.failure}
        </Callout>
      )}
      <StepList test={test} failedStep={result?.failedStep} />
    </Pane>
  );
}
