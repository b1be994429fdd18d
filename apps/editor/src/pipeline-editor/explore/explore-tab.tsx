import { filesInPlay } from "@signalbox/rehearsal";
import { Braces, LoaderCircle, RotateCw, Square } from "lucide-react";
import { useMemo, useState } from "react";
import { usePipelineNames } from "../../api/queries.ts";
import { withRegistry } from "../../saved-tests/worker/subject.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { Callout } from "../../ui/callout.tsx";
import { messageOf, plural } from "../../ui/format.ts";
import { useProblems } from "../draft/hooks.ts";
import { useChoices } from "../rehearsal/choices.ts";
import { JsonDialog } from "../rehearsal/json-dialog.tsx";
import { Hint, Pane, Panes, ProblemsFirst } from "../rehearsal/panes.tsx";
import { useSubject } from "../rehearsal/use-subject.ts";
import { ReachPane } from "./reach-pane.tsx";
import { type Story, StoryList, storyId } from "./stories.tsx";
import { StoryPane } from "./story-pane.tsx";
import { type ExplorationQuery, stopExploring, useExploration, useProgress } from "./use-exploration.ts";

function Status({ query: { data, isFetching, refetch } }: { query: ExplorationQuery }) {
  const { states, outcomes, stopping } = useProgress();
  if (isFetching) {
    return (
      <>
        <LoaderCircle className="mr-1 size-4 shrink-0 animate-spin text-faint" />
        <p role="progressbar" aria-label="Exploring" className="flex-1 truncate text-muted tabular-nums">
          Exploring…{states > 0 && ` ${plural(states, "state")}, ${plural(outcomes, "outcome")}`}
        </p>
        <Button size="sm" icon={Square} disabled={stopping} onClick={stopExploring}>
          Stop
        </Button>
      </>
    );
  }
  return (
    <>
      <p aria-live="polite" className="flex-1 truncate font-medium">
        {data &&
          `${plural(data.outcomes.length, "outcome")}${data.cutShort ? " so far" : ""} · ${
            data.findings.length > 0 ? plural(data.findings.length, "finding") : "no findings"
          }`}
      </p>
      <IconButton size="sm" label="Explore again" icon={RotateCw} onClick={() => refetch()} />
    </>
  );
}

function StartData() {
  const [{ payload }, choose] = useChoices();
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button size="sm" variant="ghost" icon={Braces} onClick={() => setOpen(true)}>
        {payload === undefined ? "Any payload" : "One payload"}
      </Button>
      {open && (
        <JsonDialog
          title="Explore with a payload"
          description="Only the paths that this payload allows are tried. Leave it empty to try them for any payload."
          label="Payload"
          initial={JSON.stringify(payload, null, 2) ?? ""}
          confirmLabel="Explore"
          onConfirm={(value) => choose({ payload: value })}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}

export function ExploreTab() {
  const [choices, choose] = useChoices();
  const query = useExploration(useSubject(), choices);
  const nameOf = usePipelineNames();
  const hasProblems = useProblems().length > 0;
  const { data, error } = query;
  const selected = useMemo(
    () => data && [...data.findings, ...data.outcomes].find((story) => storyId(story) === choices.story),
    [data, choices.story],
  );
  const others = useMemo(() => (data ? [...filesInPlay(withRegistry(data.subject)).keys()].slice(1) : []), [data]);
  if (hasProblems) {
    return (
      <div className="p-1">
        <ProblemsFirst>to see every way in which this pipeline can end</ProblemsFirst>
      </div>
    );
  }
  const selecting = { selected, onSelect: (story: Story) => choose({ story: storyId(story) }) };
  const bar = (
    <>
      <Status query={query} />
      <StartData />
    </>
  );
  return (
    <Panes>
      <Pane label="Exploration" bar={bar}>
        {error && <Callout tone="danger">{messageOf(error)}</Callout>}
        <StoryList label="Findings" stories={data?.findings ?? []} {...selecting} />
        <StoryList label="Outcomes" stories={data?.outcomes ?? []} {...selecting} />
        {data?.outcomes.length === 0 && <Hint>None of the paths that were tried comes to an end.</Hint>}
      </Pane>
      {data && selected && (
        <StoryPane key={choices.story} story={selected} subject={data.subject} samples={data.samples} />
      )}
      {data && !selected && <ReachPane exploration={data} others={others.map(nameOf)} />}
    </Panes>
  );
}
