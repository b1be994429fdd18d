import type { ReactNode } from "react";
import { Card } from "./page.tsx";

interface SettingsCardProps {
  title: string;
  description: ReactNode;
  action?: ReactNode;
  children: ReactNode;
}

export function SettingsCard({ title, description, action, children }: SettingsCardProps) {
  return (
    <section className="flex flex-col gap-3">
      <div className="flex items-end justify-between gap-6">
        <div>
          <h2 className="font-semibold text-base">{title}</h2>
          <p className="mt-0.5 text-muted">{description}</p>
        </div>
        {action}
      </div>
      <Card className="flex flex-col overflow-hidden [&_tr:last-child>td]:border-b-0">{children}</Card>
    </section>
  );
}
