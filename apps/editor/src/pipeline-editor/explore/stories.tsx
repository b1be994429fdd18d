import type { Finding, Outcome } from "@signalbox/rehearsal";
import { useState } from "react";
import { Button } from "../../ui/button.tsx";
import { ToneIcon } from "../../ui/callout.tsx";
import { cn } from "../../ui/cn.ts";
import { formatCount } from "../../ui/format.ts";
import { RUN_STATUS_LOOKS } from "../../ui/run-status.tsx";
import { TONE_TEXT } from "../../ui/tone.ts";
import { Row } from "../rehearsal/panes.tsx";

const PAGE = 50;
const LONGEST_RESULT = 300;

/** A sequence of events, and what comes of it. */
export type Story = Outcome | Finding;

export const isFinding = (story: Story): story is Finding => "code" in story;

/** The same in the next exploration, if the edit in between has left this story alone. */
export const storyId = (story: Story): string =>
  JSON.stringify(
    isFinding(story) ? [story.code, story.pipeline, story.node] : [story.summary, story.output, story.error],
  );

function FindingText({ message, summary }: Finding) {
  return (
    <>
      <ToneIcon tone="warning" className="mt-0.5" />
      <span className="min-w-0">
        {message}
        {summary && <span className="mt-0.5 block text-muted text-xs">When: {summary}</span>}
      </span>
    </>
  );
}

/** What the run ends with, if anything. */
export const resultOf = ({ error, output }: Outcome): string =>
  error?.message ?? (output === null ? "" : JSON.stringify(output, null, 1));

function OutcomeText(outcome: Outcome) {
  const { status, summary } = outcome;
  const ending = summary.lastIndexOf("→") + 1;
  const { icon: Icon, tone } = RUN_STATUS_LOOKS[status];
  return (
    <>
      <Icon className={cn("mt-0.5 size-4 shrink-0", TONE_TEXT[tone])} />
      <span className="min-w-0">
        {summary.slice(0, ending)}
        <span className={cn("font-medium", TONE_TEXT[tone])}>{summary.slice(ending)}</span>
        <span className="block truncate text-muted text-xs">{resultOf(outcome).slice(0, LONGEST_RESULT)}</span>
      </span>
    </>
  );
}

interface StoryListProps {
  label: string;
  stories: Story[];
  selected?: Story;
  onSelect(story: Story): void;
}

export function StoryList({ label, stories, selected, onSelect }: StoryListProps) {
  const [shown, setShown] = useState(PAGE);
  if (stories.length === 0) return null;
  return (
    <ul aria-label={label}>
      {stories.slice(0, shown).map((story, index) => (
        <Row key={index} selected={story === selected} onClick={() => onSelect(story)}>
          {isFinding(story) ? <FindingText {...story} /> : <OutcomeText {...story} />}
        </Row>
      ))}
      {stories.length > shown && (
        <li>
          <Button size="sm" variant="ghost" onClick={() => setShown(shown + 4 * PAGE)}>
            Show more ({formatCount(stories.length - shown)} left)
          </Button>
        </li>
      )}
    </ul>
  );
}
