import { Callout, ToneIcon } from "../../ui/callout.tsx";
import { messageOf, plural } from "../../ui/format.ts";
import { useEditor } from "../draft/hooks.ts";
import { StoryList, storyId } from "../explore/stories.tsx";
import { useExploration } from "../explore/use-exploration.ts";
import { type Choices, useChoices } from "../rehearsal/choices.ts";
import { Row } from "../rehearsal/panes.tsx";
import { useSubject } from "../rehearsal/use-subject.ts";
import { useTestResults } from "../tests/use-test-results.ts";

/** The draft's findings and failing tests. They warn, and never stop it from being published. */
export function RehearsalReport({ onOpen }: { onOpen(): void }) {
  const { view } = useEditor();
  const [{ effort }, choose] = useChoices();
  const subject = useSubject();
  const exploring = useExploration(subject, { effort });
  const { stored, tests, running, failed } = useTestResults(subject);
  const error = exploring.error ?? stored.error ?? running.error;
  if (error) return <Callout tone="warning">It could not be rehearsed. {messageOf(error)}</Callout>;
  if (!exploring.data || stored.isPending || (tests.length > 0 && !running.data)) return <Callout>Rehearsing…</Callout>;

  const { outcomes, findings, complete } = exploring.data;
  if (findings.length + failed.length === 0) {
    return (
      <Callout tone="success">
        The rehearsal has no findings in {plural(outcomes.length, "outcome")}
        {complete ? "" : ", though not every path was tried"}.{" "}
        {tests.length > 0 && `${plural(tests.length, "test passes", "tests pass")}.`}
      </Callout>
    );
  }
  function show(drawerTab: string, choices: Choices) {
    choose(choices);
    view.setState({ drawerTab });
    onOpen();
  }
  const counts = [
    findings.length > 0 && plural(findings.length, "finding"),
    failed.length > 0 && plural(failed.length, "failing test"),
  ];
  return (
    <div className="rounded-lg border border-warning/40">
      <p aria-live="polite" className="rounded-t-lg bg-warning-soft px-3 py-2 font-medium text-warning">
        The rehearsal has {counts.filter(Boolean).join(" and ")}. You can publish all the same.
      </p>
      <div className="max-h-56 overflow-y-auto p-1">
        <StoryList
          label="Findings"
          stories={findings}
          onSelect={(story) => show("explore", { story: storyId(story), payload: undefined })}
        />
        {failed.length > 0 && (
          <ul aria-label="Failing tests">
            {failed.map(({ name, failure }) => (
              <Row key={name} selected={false} onClick={() => show("tests", { test: name })}>
                <ToneIcon tone="danger" className="mt-0.5" />
                <span className="min-w-0">
                  {name}
                  <span className="mt-0.5 block text-muted text-xs">{failure?.split("\n")[0]}</span>
                </span>
              </Row>
            ))}
          </ul>
        )}
      </div>
    </div>
  );
}
