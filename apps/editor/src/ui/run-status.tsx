import type { RunStatus as Status } from "@signalbox/model";
import {
  Ban,
  CircleCheck,
  CircleDashed,
  CirclePause,
  CirclePlay,
  CircleSlash,
  CircleX,
  FlaskConical,
  type LucideIcon,
  OctagonPause,
  TimerOff,
} from "lucide-react";
import type { ComponentProps } from "react";
import { Badge } from "./badge.tsx";
import type { Tone } from "./tone.ts";

export const RUN_STATUS_LOOKS: Record<Status, { label: string; tone: Tone; icon: LucideIcon }> = {
  queued: { label: "Queued", tone: "neutral", icon: CircleDashed },
  running: { label: "Running", tone: "info", icon: CirclePlay },
  waiting: { label: "Waiting", tone: "warning", icon: CirclePause },
  completed: { label: "Completed", tone: "success", icon: CircleCheck },
  failed: { label: "Failed", tone: "danger", icon: CircleX },
  "timed-out": { label: "Timed out", tone: "danger", icon: TimerOff },
  cancelled: { label: "Cancelled", tone: "neutral", icon: CircleSlash },
  rejected: { label: "Rejected", tone: "neutral", icon: Ban },
  blocked: { label: "Blocked", tone: "neutral", icon: OctagonPause },
};

export function RunStatus({ status, ...props }: ComponentProps<"span"> & { status: Status }) {
  const { label, tone, icon } = RUN_STATUS_LOOKS[status];
  return (
    <Badge tone={tone} icon={icon} {...props}>
      {label}
    </Badge>
  );
}

export const TestBadge = () => (
  <Badge tone="accent" icon={FlaskConical}>
    Test
  </Badge>
);
