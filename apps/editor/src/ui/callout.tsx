import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "./cn.ts";
import { TONE_GROUND, TONE_TEXT, type Tone } from "./tone.ts";

const ICONS: Partial<Record<Tone, LucideIcon>> = { success: CircleCheck, warning: TriangleAlert, danger: CircleAlert };

export function ToneIcon({ tone, className }: { tone: Tone; className?: string }) {
  const Icon = ICONS[tone] ?? Info;
  return <Icon className={cn("size-4 shrink-0", TONE_TEXT[tone], className)} />;
}

export function Callout({
  tone = "neutral",
  className,
  children,
}: {
  tone?: Tone;
  className?: string;
  children: ReactNode;
}) {
  return (
    <div
      role={tone === "danger" ? "alert" : undefined}
      className={cn("flex gap-2 rounded-md px-3 py-2", TONE_GROUND[tone], className)}
    >
      <ToneIcon tone={tone} className="mt-0.5" />
      <div className="wrap-anywhere min-w-0 flex-1">{children}</div>
    </div>
  );
}
