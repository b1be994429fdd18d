import { Check } from "lucide-react";
import { Checkbox as RadixCheckbox, Switch as RadixSwitch } from "radix-ui";
import { type ReactNode, useId } from "react";
import { cn } from "./cn.ts";

interface ToggleProps {
  label: ReactNode;
  hint?: ReactNode;
  checked: boolean;
  onCheckedChange: (checked: boolean) => void;
  disabled?: boolean;
  className?: string;
}

function Caption({ id, label, hint }: { id: string } & Pick<ToggleProps, "label" | "hint">) {
  return (
    <div className="min-w-0 flex-1">
      <label htmlFor={id}>{label}</label>
      <div id={`${id}-hint`} className="text-faint text-xs">
        {hint}
      </div>
    </div>
  );
}

export function Checkbox({ label, hint, className, onCheckedChange, ...props }: ToggleProps) {
  const id = useId();
  return (
    <div className={cn("relative flex gap-2", className)}>
      <RadixCheckbox.Root
        id={id}
        aria-describedby={`${id}-hint`}
        onCheckedChange={(checked) => onCheckedChange(checked === true)}
        className="mt-0.5 grid size-4 shrink-0 place-items-center rounded-sm border border-faint bg-surface text-on-accent disabled:opacity-50 aria-checked:border-accent-solid aria-checked:bg-accent-solid"
        {...props}
      >
        <RadixCheckbox.Indicator>
          <Check className="size-3" strokeWidth={3} />
        </RadixCheckbox.Indicator>
      </RadixCheckbox.Root>
      <Caption id={id} label={label} hint={hint} />
    </div>
  );
}

export function Switch({ label, hint, className, ...props }: ToggleProps) {
  const id = useId();
  return (
    <div className={cn("relative flex gap-3", className)}>
      <Caption id={id} label={label} hint={hint} />
      <RadixSwitch.Root
        id={id}
        aria-describedby={`${id}-hint`}
        className="mt-px h-4.5 w-8 shrink-0 rounded-full bg-line-strong p-0.5 disabled:opacity-50 aria-checked:bg-accent-solid"
        {...props}
      >
        <RadixSwitch.Thumb className="block size-3.5 rounded-full bg-on-accent shadow-card transition-transform data-[state=checked]:translate-x-3.5" />
      </RadixSwitch.Root>
    </div>
  );
}
