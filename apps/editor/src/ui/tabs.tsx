import { Tabs as Radix, ToggleGroup } from "radix-ui";
import type { ReactNode } from "react";
import { cn } from "./cn.ts";

interface Choice<Value> {
  value: Value;
  label: ReactNode;
}

interface ChooserProps<Value> {
  /** Names the group for a screen reader. */
  label: string;
  value: Value;
  onValueChange: (value: Value) => void;
  className?: string;
}

interface TabsProps<Value> extends ChooserProps<Value> {
  tabs: readonly Choice<Value>[];
  listClassName?: string;
  panelClassName?: string;
  /** The panel of the chosen tab. */
  children: ReactNode;
}

export function Tabs<Value extends string>({
  label,
  value,
  onValueChange,
  tabs,
  className,
  listClassName,
  panelClassName,
  children,
}: TabsProps<Value>) {
  return (
    <Radix.Root
      value={value}
      onValueChange={(next) => onValueChange(next as Value)}
      className={cn("flex min-h-0 min-w-0 flex-col", className)}
    >
      <Radix.List
        aria-label={label}
        className={cn("flex shrink-0 gap-5 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)]", listClassName)}
      >
        {tabs.map((tab) => (
          <Radix.Trigger
            key={tab.value}
            value={tab.value}
            className="flex h-9 shrink-0 items-center gap-1.5 border-transparent border-y-2 font-medium text-muted -outline-offset-2 hover:text-ink aria-selected:border-b-accent aria-selected:text-ink"
          >
            {tab.label}
          </Radix.Trigger>
        ))}
      </Radix.List>
      <Radix.Content value={value} className={cn("flex min-h-0 flex-1 flex-col -outline-offset-2", panelClassName)}>
        {children}
      </Radix.Content>
    </Radix.Root>
  );
}

/** One choice among a few, side by side. */
export function Segmented<Value extends string>({
  label,
  value,
  onValueChange,
  options,
  className,
}: ChooserProps<Value> & { options: readonly Choice<Value>[] }) {
  return (
    <ToggleGroup.Root
      type="single"
      aria-label={label}
      value={value}
      onValueChange={(next) => next && onValueChange(next as Value)}
      className={cn("inline-flex h-7 w-fit shrink-0 rounded-md bg-hover p-0.5", className)}
    >
      {options.map((option) => (
        <ToggleGroup.Item
          key={option.value}
          value={option.value}
          className="flex items-center gap-1.5 whitespace-nowrap rounded-sm px-2 font-medium text-muted text-xs hover:text-ink aria-checked:bg-surface aria-checked:text-ink aria-checked:shadow-card"
        >
          {option.label}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}
