import type { EmitOutcome, EmitResult } from "@signalbox/model";
import { Bookmark, CircleCheck, CopyX, type LucideIcon, RadioOff } from "lucide-react";
import { Badge } from "../ui/badge.tsx";
import { plural } from "../ui/format.ts";
import type { Tone } from "../ui/tone.ts";

export const OUTCOME_LOOKS: Record<EmitOutcome, { label: string; tone: Tone; icon: LucideIcon }> = {
  delivered: { label: "Delivered", tone: "success", icon: CircleCheck },
  saved: { label: "Saved", tone: "info", icon: Bookmark },
  "no-listener": { label: "No listener", tone: "warning", icon: RadioOff },
  duplicate: { label: "Duplicate", tone: "neutral", icon: CopyX },
};

export function describeEffect({ outcome, reached, started }: Omit<EmitResult, "id">): string {
  const effects = [
    reached.length > 0 && `Reached ${plural(reached.length, "run")}`,
    started.length > 0 && `Started ${plural(started.length, "run")}`,
  ];
  const otherwise = {
    delivered: "",
    saved: "Kept for a later wait",
    "no-listener": "Reached nobody",
    duplicate: "Had no effect",
  };
  return effects.filter(Boolean).join(" · ") || otherwise[outcome];
}

export function Outcome({ outcome }: { outcome: EmitOutcome }) {
  const { label, ...look } = OUTCOME_LOOKS[outcome];
  return <Badge {...look}>{label}</Badge>;
}
