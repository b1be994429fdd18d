import type { Samples } from "@signalbox/rehearsal";
import { ChevronLeft, ChevronRight, FlaskConical, X } from "lucide-react";
import { useEffect, useMemo, useRef, useState } from "react";
import { overlayOfJournal } from "../../graph/overlay.ts";
import { SaveTestDialog } from "../../saved-tests/save-test-dialog.tsx";
import { inWorker } from "../../saved-tests/worker/in-worker.ts";
import type { SubjectFiles } from "../../saved-tests/worker/subject.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { Callout } from "../../ui/callout.tsx";
import { cn } from "../../ui/cn.ts";
import { formatDuration } from "../../ui/format.ts";
import { RunStatus } from "../../ui/run-status.tsx";
import { useCanvasOverlay, useEditor } from "../draft/hooks.ts";
import { useChoices } from "../rehearsal/choices.ts";
import { Hint, Pane, Row } from "../rehearsal/panes.tsx";
import { isFinding, resultOf, type Story } from "./stories.tsx";

function Ending({ story }: { story: Story }) {
  if (isFinding(story))
    return (
      <Callout tone="warning" className="mt-1">
        {story.message}
      </Callout>
    );
  return (
    <div className="flex items-start gap-2 px-2 py-1.5">
      <RunStatus status={story.status} />
      <p className={cn("wrap-anywhere line-clamp-6 min-w-0 text-muted", !story.error && "font-mono text-xs leading-5")}>
        {resultOf(story)}
      </p>
    </div>
  );
}

/** Steps through an outcome or a finding, and draws on the canvas how far the run has come. */
export function StoryPane({ story, subject, samples }: { story: Story; subject: SubjectFiles; samples: Samples }) {
  const { view, readOnly } = useEditor();
  const [, choose] = useChoices();
  const { events } = story;
  const [chosen, setChosen] = useState<number>();
  const [saving, setSaving] = useState(false);
  const last = events.length - 1;
  const position = Math.min(chosen ?? last, last);

  const path = useMemo(() => events.slice(0, position + 1).flatMap((event) => event.path), [events, position]);
  useCanvasOverlay(
    useMemo(() => (path.length > 0 ? overlayOfJournal(subject.file, path) : undefined), [subject, path]),
  );
  const isAtFinding = isFinding(story) && story.pipeline === subject.id && position === last;
  const node = isAtFinding ? story.node : path.findLast(({ kind }) => ["step", "wait", "call"].includes(kind))?.node;
  useEffect(() => {
    if (node) view.setState({ revealed: { node } });
  }, [view, node]);

  const list = useRef<HTMLOListElement>(null);
  function goTo(index: number) {
    const next = Math.max(0, Math.min(index, last));
    setChosen(next);
    list.current?.children[next]?.scrollIntoView({ block: "nearest" });
  }

  const bar = (
    <>
      <p aria-live="polite" className="mr-1 font-medium tabular-nums">
        {last < 0 ? "Finding" : `Event ${position + 1} of ${events.length}`}
      </p>
      {last > 0 && (
        <>
          <IconButton repeats size="sm" label="Previous event" icon={ChevronLeft} onClick={() => goTo(position - 1)} />
          <IconButton repeats size="sm" label="Next event" icon={ChevronRight} onClick={() => goTo(position + 1)} />
        </>
      )}
      <span className="flex-1" />
      {!isFinding(story) && !readOnly && (
        <Button size="sm" icon={FlaskConical} onClick={() => setSaving(true)}>
          Save as test
        </Button>
      )}
      <IconButton size="sm" label="Clear the path" icon={X} onClick={() => choose({ story: undefined })} />
    </>
  );
  return (
    <Pane label="Path" bar={bar}>
      {last < 0 && <Hint>No sequence of events leads here.</Hint>}
      <ol ref={list} aria-label="Events">
        {events.map(({ text, at, assumed }, index) => (
          <Row key={index} selected={index === position} className="py-1" onClick={() => goTo(index)}>
            <span className="w-16 shrink-0 text-muted text-xs tabular-nums leading-5">
              {index === 0 ? "0 s" : at - (events[index - 1]?.at ?? 0) > 1 && formatDuration(at)}
            </span>
            <span className={cn("min-w-0", index > position && "text-muted")}>
              {text}
              {assumed.length > 0 && (
                <span className="block text-muted text-xs">
                  Assuming {assumed.map((one) => one.text).join(" and ")}
                </span>
              )}
            </span>
          </Row>
        ))}
      </ol>
      {position === last && <Ending story={story} />}
      {saving && !isFinding(story) && (
        <SaveTestDialog
          pipelineId={subject.id}
          description="It takes this path, with sample data where the data was unknown."
          make={(signal) => inWorker(signal, (jobs) => jobs.scenarioFromOutcome(subject, story, samples))}
          onShow={(test) => {
            choose({ test });
            view.setState({ drawerTab: "tests" });
          }}
          onClose={() => setSaving(false)}
        />
      )}
    </Pane>
  );
}
