import { CloudAlert, LoaderCircle, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./button.tsx";
import { cn } from "./cn.ts";
import { messageOf } from "./format.ts";

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  /** What to do next. */
  children?: ReactNode;
  action?: ReactNode;
  className?: string;
}

export function EmptyState({ icon: Icon, title, children, action, className }: EmptyStateProps) {
  return (
    <div className={cn("flex flex-1 flex-col items-center justify-center px-6 py-12 text-center", className)}>
      <div className="mb-3 grid size-10 place-items-center rounded-lg border bg-sunken text-muted shadow-card">
        <Icon className="size-5" strokeWidth={1.75} />
      </div>
      <h2 className="font-semibold text-base">{title}</h2>
      {children && <p className="wrap-anywhere mt-1 max-w-sm text-balance text-muted">{children}</p>}
      {action && <div className="mt-4 flex max-w-full flex-wrap justify-center gap-2">{action}</div>}
    </div>
  );
}

export function Loading() {
  return (
    <div role="progressbar" aria-label="Loading" className="grid flex-1 place-items-center p-8">
      <LoaderCircle className="size-5 animate-spin text-faint" />
    </div>
  );
}

/** Stands in for the data of a query that has none: it is loading, or it failed. */
export function Pending({ query }: { query: { error: Error | null; refetch: () => unknown } }) {
  if (!query.error) return <Loading />;
  return (
    <EmptyState
      icon={CloudAlert}
      title="This could not be loaded"
      action={<Button onClick={() => query.refetch()}>Try again</Button>}
    >
      {messageOf(query.error)}
    </EmptyState>
  );
}
