import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import { cn } from "./cn.ts";
import { Tooltip } from "./tooltip.tsx";

const VARIANTS = {
  primary: "bg-accent-solid text-on-accent shadow-card hover:brightness-110",
  secondary: "border border-line-strong bg-raised text-ink shadow-card hover:bg-hover",
  ghost: "text-muted hover:bg-hover hover:text-ink aria-pressed:bg-hover aria-pressed:text-ink",
  danger: "border border-danger/40 bg-danger-soft text-danger hover:border-danger",
};
const SIZES = { sm: "h-7 gap-1.5 px-2 text-xs", md: "h-8 gap-1.5 px-3 text-sm" };

interface Look {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  className?: string;
}

/** A button's look, for a link. */
export const buttonClass = ({ variant = "secondary", size = "md", className }: Look = {}): string =>
  cn(
    "inline-flex shrink-0 select-none items-center justify-center whitespace-nowrap rounded-md font-medium disabled:pointer-events-none disabled:opacity-50",
    VARIANTS[variant],
    SIZES[size],
    className,
  );

export interface ButtonProps extends ComponentProps<"button">, Look {
  icon?: LucideIcon;
  /** Shows a spinner, and takes no second click. */
  busy?: boolean;
  /** Each of several quick clicks counts, as for Undo or Zoom in. Never for a button that sends something. */
  repeats?: boolean;
}

/**
 * The second click of a double click does nothing. By then the request may be over, and this button ready again, or
 * another one may have slid under the pointer.
 */
export function Button({
  variant,
  size,
  className,
  icon: Icon,
  busy,
  repeats,
  disabled,
  onClick,
  children,
  ...props
}: ButtonProps) {
  return (
    <button
      type="button"
      className={buttonClass({ variant, size, className })}
      disabled={disabled || busy}
      onClick={(event) => (event.detail > 1 && !repeats ? event.preventDefault() : onClick?.(event))}
      {...props}
    >
      {busy ? <LoaderCircle className="size-3.5 animate-spin" /> : Icon && <Icon className="size-3.5 shrink-0" />}
      {children}
    </button>
  );
}

interface IconButtonProps extends Omit<ButtonProps, "children"> {
  label: string;
  icon: LucideIcon;
  shortcut?: string;
}

export function IconButton({ label, shortcut, variant = "ghost", size = "md", className, ...props }: IconButtonProps) {
  const square = size === "sm" ? "w-7 px-0" : "w-8 px-0 [&>svg]:size-4";
  return (
    <Tooltip content={label} shortcut={shortcut}>
      <Button aria-label={label} variant={variant} size={size} className={cn(square, className)} {...props} />
    </Tooltip>
  );
}
