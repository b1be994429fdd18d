import type { Task } from "@signalbox/model";
import { Check, CirclePause, Forward, Hourglass, type LucideIcon, Minus, X } from "lucide-react";
import type { Tone } from "../ui/tone.ts";

export const TASK_LOOKS: Record<Task["status"], { children: string; tone: Tone; icon: LucideIcon }> = {
  open: { children: "Open", tone: "warning", icon: Hourglass },
  approved: { children: "Approved", tone: "success", icon: Check },
  rejected: { children: "Rejected", tone: "danger", icon: X },
  "handed-on": { children: "Handed on", tone: "neutral", icon: Forward },
  closed: { children: "Closed", tone: "neutral", icon: Minus },
  "on-hold": { children: "On hold", tone: "neutral", icon: CirclePause },
};

export const describeQuorum = ({ needs, people }: { needs: number; people: number }): string =>
  people === 1 ? "One person decides" : `${needs === people ? `All ${needs}` : `${needs} of ${people}`} must approve`;

/** Someone with no scope gets no events. */
export const POLLED = { refetchInterval: 15_000, refetchOnWindowFocus: true };
