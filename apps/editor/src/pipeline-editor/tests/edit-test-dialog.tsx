import { type Scenario, type Step, toScenario, writeScenario } from "@signalbox/rehearsal";
import { saveTest } from "../../saved-tests/stored-tests.ts";
import { useEditor } from "../draft/hooks.ts";
import { useChoices } from "../rehearsal/choices.ts";
import { JsonDialog } from "../rehearsal/json-dialog.tsx";

const NEW_TEST: Scenario = {
  name: "A new test",
  steps: [{ start: { payload: {} } }, { advance: { value: 1, unit: "days" } }, { expect: { status: "completed" } }],
};

const SAMPLE_STEPS: Step[] = [
  { emit: { signal: "Approved", key: "A-1", payload: { by: "Ada" } } },
  { advance: { value: 3, unit: "days" } },
  { resolve: { node: "request", outputs: { status: 200, body: {} } } },
  { expect: { waitingAt: ["approval"] } },
  { expect: { status: "completed", output: { by: "Ada" } } },
];

const HINT = (
  <div className="text-muted text-xs">
    <h3 className="mb-1 font-medium text-ink">Steps look like these</h3>
    <pre className="wrap-anywhere whitespace-pre-wrap leading-5">
      {SAMPLE_STEPS.map((step) => JSON.stringify(step, null, 1).replace(/\n */g, " ")).join("\n")}
    </pre>
  </div>
);

/** Without a `test`, it makes a new one. */
export function EditTestDialog({ test, onClose }: { test?: Scenario; onClose(): void }) {
  const { pipelineId } = useEditor();
  const [, choose] = useChoices();
  return (
    <JsonDialog
      title={test ? "Edit test" : "New test"}
      description="The steps are taken in order, under a clock that moves only when one of them says so."
      label="Test"
      hint={HINT}
      initial={writeScenario(test ?? NEW_TEST)}
      confirmLabel="Save test"
      onConfirm={async (value) => {
        const edited = toScenario(value);
        await saveTest(pipelineId, edited, test?.name);
        choose({ test: edited.name });
      }}
      onClose={onClose}
    />
  );
}
