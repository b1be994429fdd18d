import ICONS from "virtual:node-icons";
import type { Family } from "@signalbox/nodes";
import { Box } from "lucide-react";
import { cn } from "../ui/cn.ts";
import { registry } from "./registry.ts";

export const FAMILIES: Record<Family, { label: string; tile: string }> = {
  trigger: { label: "Triggers", tile: "bg-trigger-soft text-trigger" },
  signal: { label: "Signals", tile: "bg-signal-soft text-signal" },
  logic: { label: "Logic", tile: "bg-logic-soft text-logic" },
  action: { label: "Actions", tile: "bg-action-soft text-action" },
};

/** A node type's icon on a tile of its family's colour. */
export function NodeIcon({ type, small, className }: { type: string; small?: boolean; className?: string }) {
  const definition = registry.get(type);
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
