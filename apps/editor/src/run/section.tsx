import type { ReactNode } from "react";

export function Section({ title, action, children }: { title: string; action?: ReactNode; children: ReactNode }) {
  return (
    <section className="flex flex-col gap-2 border-b px-4 py-3.5 last:border-b-0">
      <div className="flex items-center justify-between text-xs">
        <h2 className="font-semibold text-muted">{title}</h2>
        {action}
      </div>
      {children}
    </section>
  );
}
