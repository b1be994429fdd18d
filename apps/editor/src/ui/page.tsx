import { type ComponentProps, type ReactNode, useEffect } from "react";
import { cn } from "./cn.ts";

export function usePageTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Signalbox`;
  }, [title]);
}

/** Fills the frame, and names the browser's tab. */
export function Page({ title, className, ...props }: ComponentProps<"div"> & { title: string }) {
  usePageTitle(title);
  return <div className={cn("flex min-h-0 min-w-0 flex-1 flex-col bg-surface", className)} {...props} />;
}

interface PageHeaderProps {
  title: ReactNode;
  description?: ReactNode;
  /** The page's actions. */
  children?: ReactNode;
}

export function PageHeader({ title, description, children }: PageHeaderProps) {
  return (
    <header className="flex min-h-12 shrink-0 flex-wrap items-center gap-x-3 gap-y-2 border-b px-4 py-1.5 md:px-6">
      <h1 className="font-semibold text-base">{title}</h1>
      {description && <p className="text-faint max-lg:hidden">{description}</p>}
      <div className="ml-auto flex items-center gap-2">{children}</div>
    </header>
  );
}

/** The line of filters above a list. */
export function Toolbar({ className, ...props }: ComponentProps<"div">) {
  return (
    <div
      className={cn("flex shrink-0 flex-wrap items-center gap-2 border-b px-4 py-2.5 md:px-6", className)}
      {...props}
    />
  );
}

export function Card({ className, ...props }: ComponentProps<"div">) {
  return <div className={cn("rounded-lg border bg-surface shadow-card", className)} {...props} />;
}
