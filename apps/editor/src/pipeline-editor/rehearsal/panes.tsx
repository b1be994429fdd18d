import type { ComponentProps, ReactNode } from "react";
import { Button } from "../../ui/button.tsx";
import { ToneIcon } from "../../ui/callout.tsx";
import { cn } from "../../ui/cn.ts";
import { plural } from "../../ui/format.ts";
import { useEditor, useProblems } from "../draft/hooks.ts";

/* The layout that the Explore and Tests tabs share: a list, and beside it what is selected. */

export function Panes({ children }: { children: ReactNode }) {
  return <div className="grid min-h-full @2xl:h-full @2xl:grid-cols-2 @2xl:divide-x @max-2xl:divide-y">{children}</div>;
}

export function Pane({ label, bar, children }: { label: string; bar: ReactNode; children: ReactNode }) {
  return (
    <section aria-label={label} className="flex min-h-0 min-w-0 flex-col">
      <div className="flex min-h-9 shrink-0 items-center gap-1 border-b py-0.5 pr-1 pl-3">{bar}</div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which a keyboard must be able to do too. */}
      <div tabIndex={0} className="min-h-0 flex-1 overflow-y-auto p-1 -outline-offset-2">
        {children}
      </div>
    </section>
  );
}

export function Row({ selected, className, ...props }: ComponentProps<"button"> & { selected: boolean }) {
  return (
    <li>
      <button
        type="button"
        aria-current={selected}
        className={cn(
          "wrap-anywhere flex w-full gap-2 rounded-md px-2 py-1.5 text-left -outline-offset-2",
          selected ? "bg-accent-soft" : "hover:bg-hover",
          className,
        )}
        {...props}
      />
    </li>
  );
}

export const Hint = ({ children }: { children: ReactNode }) => <p className="px-2 py-1.5 text-muted">{children}</p>;

export function ProblemsFirst({ children }: { children: string }) {
  const { view } = useEditor();
  const { length } = useProblems();
  return (
    <div className="flex items-center gap-2 px-2 py-1.5 text-muted">
      <ToneIcon tone="warning" />
      <p className="flex-1">
        Fix {plural(length, "problem")} {children}.
      </p>
      <Button size="sm" onClick={() => view.setState({ drawerTab: "problems" })}>
        Show problems
      </Button>
    </div>
  );
}
