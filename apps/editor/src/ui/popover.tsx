import { Popover as Radix } from "radix-ui";
import type { ComponentProps, ReactElement } from "react";
import { cn } from "./cn.ts";

interface PopoverProps extends ComponentProps<typeof Radix.Content> {
  trigger: ReactElement;
  open?: boolean;
  onOpenChange?: (open: boolean) => void;
}

export function Popover({ trigger, open, onOpenChange, className, ...props }: PopoverProps) {
  return (
    <Radix.Root open={open} onOpenChange={onOpenChange}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          sideOffset={6}
          collisionPadding={8}
          className={cn(
            "z-60 max-h-(--radix-popover-content-available-height) animate-appear overflow-y-auto rounded-lg border bg-raised p-3 shadow-pop outline-none",
            className,
          )}
          {...props}
        />
      </Radix.Portal>
    </Radix.Root>
  );
}
