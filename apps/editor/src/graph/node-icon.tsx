import { type Family, NODE_DEFINITIONS } from "@signalbox/nodes";
import {
  Antenna,
  BellRing,
  Box,
  CalendarClock,
  Code,
  Flag,
  GitBranch,
  Globe,
  Hourglass,
  ListChecks,
  type LucideIcon,
  Mail,
  Merge,
  OctagonX,
  Play,
  Radio,
  RadioTower,
  Repeat,
  Reply,
  Split,
  Timer,
  Trophy,
  Variable,
  Webhook,
  Workflow,
} from "lucide-react";
import { cn } from "../ui/cn.ts";

/** Named one by one, so that the bundle holds no others. A node whose icon is missing here shows a box. */
const ICONS: Record<string, LucideIcon> = {
  antenna: Antenna,
  "bell-ring": BellRing,
  "calendar-clock": CalendarClock,
  code: Code,
  flag: Flag,
  "git-branch": GitBranch,
  globe: Globe,
  hourglass: Hourglass,
  "list-checks": ListChecks,
  mail: Mail,
  merge: Merge,
  "octagon-x": OctagonX,
  play: Play,
  radio: Radio,
  "radio-tower": RadioTower,
  repeat: Repeat,
  reply: Reply,
  split: Split,
  timer: Timer,
  trophy: Trophy,
  variable: Variable,
  webhook: Webhook,
  workflow: Workflow,
};

export const FAMILIES: Record<Family, { label: string; tile: string }> = {
  trigger: { label: "Triggers", tile: "bg-trigger-soft text-trigger" },
  signal: { label: "Signals", tile: "bg-signal-soft text-signal" },
  logic: { label: "Logic", tile: "bg-logic-soft text-logic" },
  action: { label: "Actions", tile: "bg-action-soft text-action" },
};

/** A node type's icon on a tile of its family's colour. */
export function NodeIcon({ type, small, className }: { type: string; small?: boolean; className?: string }) {
  const definition = NODE_DEFINITIONS.get(type);
  const Icon = ICONS[definition?.icon ?? ""] ?? Box;
  const tile = definition ? FAMILIES[definition.family].tile : "bg-hover text-muted";
  return (
    <span
      className={cn(
        "node-icon grid shrink-0 place-items-center",
        small ? "size-5 rounded-sm" : "size-7 rounded-md",
        tile,
        className,
      )}
    >
      <Icon className={small ? "size-3" : "size-4"} />
    </span>
  );
}
