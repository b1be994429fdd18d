import { ChevronDown, Search } from "lucide-react";
import type { ComponentProps } from "react";
import { cn } from "./cn.ts";
import { useFieldControl } from "./field.tsx";

/** The box of every form control. Text is 16 px on touch screens, where less makes the browser zoom in. */
export const CONTROL =
  "w-full min-w-0 rounded-md border border-line-strong bg-surface px-2.5 text-ink text-sm outline-none placeholder:text-faint pointer-coarse:text-lg focus-within:border-accent focus-within:ring-2 focus-within:ring-accent/25 disabled:opacity-60 aria-invalid:border-danger";

export function Input({ className, ...props }: ComponentProps<"input">) {
  return <input autoComplete="off" className={cn(CONTROL, "h-8", className)} {...useFieldControl(props)} {...props} />;
}

export function Textarea({ className, ...props }: ComponentProps<"textarea">) {
  return <textarea rows={3} className={cn(CONTROL, "py-1.5", className)} {...useFieldControl(props)} {...props} />;
}

/** The browser's own list, which every keyboard, screen reader and phone knows. `className` sizes it. */
export function Select({ className, ...props }: ComponentProps<"select">) {
  return (
    <span className={cn("relative block min-w-0", className)}>
      <select className={cn(CONTROL, "h-8 appearance-none truncate pr-7")} {...useFieldControl(props)} {...props} />
      <ChevronDown className="pointer-events-none absolute top-2.25 right-2 size-3.5 text-faint" />
    </span>
  );
}

export function SearchInput({ className, ...props }: ComponentProps<"input"> & { "aria-label": string }) {
  return (
    <span className={cn("relative block min-w-0", className)}>
      <Search className="pointer-events-none absolute top-2.25 left-2.5 size-3.5 text-faint" />
      <Input type="search" spellCheck={false} className="pl-8" {...props} />
    </span>
  );
}
