import { CircleAlert, type LucideIcon, Minus, Pencil, Pin, Plus, TextCursorInput, Undo2 } from "lucide-react";
import { Badge } from "../ui/badge.tsx";
import { formatCount, plural } from "../ui/format.ts";
import { RUN_STATUS_LOOKS } from "../ui/run-status.tsx";
import type { Tone } from "../ui/tone.ts";
import type { CardNode } from "./flow-elements.ts";
import type { NodeMark } from "./overlay.ts";

const MARK_LOOKS: Record<NodeMark["state"], { label: string; tone: Tone; icon: LucideIcon }> = {
  completed: { ...RUN_STATUS_LOOKS.completed, label: "Done" },
  running: RUN_STATUS_LOOKS.running,
  waiting: RUN_STATUS_LOOKS.waiting,
  failed: RUN_STATUS_LOOKS.failed,
  "timed-out": RUN_STATUS_LOOKS["timed-out"],
  closed: { ...RUN_STATUS_LOOKS.cancelled, label: "Closed" },
  undone: { label: "Undone", tone: "warning", icon: Undo2 },
  "not-undone": { ...RUN_STATUS_LOOKS.failed, label: "Not undone" },
  covered: { ...RUN_STATUS_LOOKS.completed, label: "Tested" },
  added: { label: "Added", tone: "success", icon: Plus },
  changed: { label: "Changed", tone: "info", icon: Pencil },
  renamed: { label: "Renamed", tone: "info", icon: TextCursorInput },
  removed: { label: "Removed", tone: "danger", icon: Minus },
};

export function MarkBadge({ state, count = 0, label = MARK_LOOKS[state].label }: NodeMark) {
  const { tone, icon } = MARK_LOOKS[state];
  return (
    <Badge tone={tone} icon={icon}>
      {count > 1 ? `${label} ×${formatCount(count)}` : label}
    </Badge>
  );
}

/** What stands on a card's top edge. */
export function CardBadges({ mark, problems, parked, pinned }: CardNode["data"]) {
  if (!mark && !problems && !parked && !pinned) return null;
  return (
    <div className="card-badges">
      {pinned && (
        <Badge tone="accent" icon={Pin} title="A test run uses the pinned output and makes no call.">
          Pinned
        </Badge>
      )}
      {parked && !mark ? (
        <Badge
          tone="warning"
          icon={RUN_STATUS_LOOKS.waiting.icon}
          title="Runs of the published pipeline that wait here"
        >
          {formatCount(parked)} parked
        </Badge>
      ) : null}
      {problems && (
        <Badge tone="danger" icon={CircleAlert} title={problems.map(({ message }) => message).join("\n")}>
          {plural(problems.length, "problem")}
        </Badge>
      )}
      {mark && <MarkBadge {...mark} />}
    </div>
  );
}
