import type { ReactNode } from "react";

export function PanelHeader({ icon, title, children }: { icon: ReactNode; title: string; children?: ReactNode }) {
  return (
    <div className="flex h-11 shrink-0 items-center gap-2 border-b pr-2 pl-4">
      {icon}
      <h2 className="flex-1 truncate font-semibold">{title}</h2>
      {children}
    </div>
  );
}
