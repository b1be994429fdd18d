import { Maximize2, Minimize2 } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../../ui/button.tsx";
import { togglePreference, usePreferences } from "../draft/preferences.ts";

export function PanelHeader({ icon, title, children }: { icon: ReactNode; title: string; children?: ReactNode }) {
  const wide = usePreferences(({ widePanel }) => widePanel);
  return (
    <div className="flex h-11 shrink-0 items-center gap-2 border-b pr-2 pl-4">
      {icon}
      <h2 className="flex-1 truncate font-semibold">{title}</h2>
      <div className="flex">
        <IconButton
          size="sm"
          icon={wide ? Minimize2 : Maximize2}
          label={wide ? "Narrow the panel" : "Widen the panel"}
          className="max-md:hidden"
          onClick={() => togglePreference("widePanel")}
        />
        {children}
      </div>
    </div>
  );
}
