import { CircleDot, type LucideIcon } from "lucide-react";
import { RUN_STATUS_LOOKS } from "../ui/run-status.tsx";
import type { Tone } from "../ui/tone.ts";
import type { SpanState } from "./spans.ts";

const { completed, running, waiting, failed, cancelled, "timed-out": timedOut } = RUN_STATUS_LOOKS;

/** A step looks as a run in the same state does. */
export const SPAN_LOOKS: Record<SpanState, { label: string; tone: Tone; icon: LucideIcon }> = {
  completed,
  running,
  waiting,
  failed,
  "timed-out": timedOut,
  closed: { ...cancelled, label: "Closed" },
  moment: { label: "Event", tone: "neutral", icon: CircleDot },
};
