import type { ReactNode } from "react";

/** A part of the panel below its form. */
export function Section({ title, children }: { title: ReactNode; children: ReactNode }) {
  return (
    <section className="flex flex-col gap-2.5 border-t p-4 text-xs">
      <h3 className="wrap-anywhere font-semibold">{title}</h3>
      {children}
    </section>
  );
}
