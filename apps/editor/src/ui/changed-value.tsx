import { describeDuration, workingDurationSchema } from "@signalbox/model";
import { diffWordsWithSpace } from "diff";
import { ArrowRight } from "lucide-react";
import { useMemo } from "react";

export interface FieldChange {
  label: string;
  before: unknown;
  after: unknown;
}

/** Values up to this long stand side by side. In longer ones the changed words are marked. */
const SHORT = 40;
/** The unchanged characters that are kept on each side of a change. */
const CONTEXT = 40;
/** Comparing costs the square of this. Values that differ in more words are shown whole. */
const MOST_EDITS = 500;

const REMOVED = "rounded-sm bg-danger-soft px-0.5 text-danger";
const ADDED = "rounded-sm bg-success-soft px-0.5 text-success no-underline";

function valueText(value: unknown, indent?: number): string {
  const duration = workingDurationSchema.safeParse(value).data;
  if (duration) return describeDuration(duration) + (duration.calendar ? ` (${duration.calendar})` : "");
  return typeof value === "string" ? value : (JSON.stringify(value, null, indent) ?? "not set");
}

function shortened(text: string, isFirst: boolean, isLast: boolean): string {
  const [head, tail] = [isFirst ? "" : text.slice(0, CONTEXT), isLast ? "" : text.slice(-CONTEXT)];
  return text.length > head.length + tail.length + 3 ? `${head}…${tail}` : text;
}

function MarkedWords({ before, after }: FieldChange) {
  const parts = useMemo(() => {
    const [old, current] = [valueText(before, 1), valueText(after, 1)];
    const whole = [
      { value: old, removed: true, added: false },
      { value: current, removed: false, added: true },
    ];
    return diffWordsWithSpace(old, current, { maxEditLength: MOST_EDITS }) ?? whole;
  }, [before, after]);
  return (
    <p className="w-full whitespace-pre-wrap rounded-md bg-sunken px-2 py-1.5 font-mono text-muted">
      {parts.map(({ value, added, removed }, index) => {
        if (!added && !removed) return shortened(value, index === 0, index === parts.length - 1);
        const Tag = added ? "ins" : "del";
        return (
          <Tag key={index} className={added ? ADDED : REMOVED}>
            {value}
          </Tag>
        );
      })}
    </p>
  );
}

/** One field before and after. No part of the change is left out. */
export function ChangedValue(change: FieldChange) {
  // "5" and 5 read the same without their quotes.
  const readAlike = valueText(change.before) === valueText(change.after);
  const [before = "", after = ""] = [change.before, change.after].map((value) =>
    readAlike ? JSON.stringify(value) : valueText(value),
  );
  return (
    <div className="wrap-anywhere flex w-full flex-wrap items-baseline gap-x-1.5 gap-y-0.5 text-xs">
      <span className="text-muted">{change.label}</span>
      {Math.min(before.length, after.length) > SHORT && !readAlike ? (
        <MarkedWords {...change} />
      ) : (
        <>
          <del className={`${REMOVED} no-underline`}>{before}</del>
          <ArrowRight className="size-3 shrink-0 self-center text-faint" />
          <ins className={ADDED}>{after}</ins>
        </>
      )}
    </div>
  );
}
