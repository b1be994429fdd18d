import type { EmitOutcome } from "@signalbox/model";
import { Bookmark, CircleCheck, CopyX, type LucideIcon, RadioOff } from "lucide-react";
import { Badge } from "../ui/badge.tsx";
import type { Tone } from "../ui/tone.ts";

export const OUTCOME_LOOKS: Record<EmitOutcome, { label: string; tone: Tone; icon: LucideIcon }> = {
  delivered: { label: "Delivered", tone: "success", icon: CircleCheck },
  saved: { label: "Saved", tone: "info", icon: Bookmark },
  "no-listener": { label: "No listener", tone: "warning", icon: RadioOff },
  duplicate: { label: "Duplicate", tone: "neutral", icon: CopyX },
};

export function Outcome({ outcome }: { outcome: EmitOutcome }) {
  const { label, ...look } = OUTCOME_LOOKS[outcome];
  return <Badge {...look}>{label}</Badge>;
}
