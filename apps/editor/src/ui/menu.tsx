import type { LucideIcon } from "lucide-react";
import { DropdownMenu as Radix } from "radix-ui";
import type { ComponentProps, ReactElement } from "react";
import { cn } from "./cn.ts";
import { Kbd } from "./kbd.tsx";

export const MENU_SURFACE = "z-60 min-w-44 animate-appear rounded-lg border bg-raised p-1 shadow-pop outline-none";
export const MENU_ITEM =
  "flex h-8 cursor-pointer select-none items-center gap-2 rounded-md px-2 outline-none data-disabled:pointer-events-none data-highlighted:bg-hover data-disabled:opacity-50";

export function Menu({
  trigger,
  className,
  ...props
}: ComponentProps<typeof Radix.Content> & { trigger: ReactElement }) {
  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          align="end"
          sideOffset={4}
          collisionPadding={8}
          className={cn(MENU_SURFACE, className)}
          {...props}
        />
      </Radix.Portal>
    </Radix.Root>
  );
}

interface MenuItemProps extends ComponentProps<typeof Radix.Item> {
  icon?: LucideIcon;
  shortcut?: string;
  danger?: boolean;
}

export function MenuItem({ icon: Icon, shortcut, danger, className, children, ...props }: MenuItemProps) {
  return (
    <Radix.Item className={cn(MENU_ITEM, danger && "text-danger", className)} {...props}>
      {Icon && <Icon className={cn("size-3.5 shrink-0", !danger && "text-muted")} />}
      {children}
      {shortcut && <Kbd className="ml-auto">{shortcut}</Kbd>}
    </Radix.Item>
  );
}

export const MenuSeparator = () => <Radix.Separator className="-mx-1 my-1 h-px bg-line" />;
