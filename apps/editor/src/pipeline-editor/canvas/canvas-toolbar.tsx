import { memo } from "react";
import { ZoomControls } from "../../graph/zoom-controls.tsx";
import { ActionIcon } from "../actions/action-controls.tsx";
import { usePreferences } from "../draft/preferences.ts";

const DIVIDER = <span className="mx-0.5 h-4 w-px bg-line" />;

export const CanvasToolbar = memo(function CanvasToolbar() {
  const preferences = usePreferences();
  return (
    <ZoomControls>
      {DIVIDER}
      <ActionIcon size="sm" action="addNode" />
      <ActionIcon size="sm" action="addNote" />
      <ActionIcon size="sm" action="tidy" />
      {DIVIDER}
      {(["dataWires", "snap", "minimap"] as const).map((name) => (
        <ActionIcon key={name} size="sm" action={name} aria-pressed={preferences[name]} />
      ))}
    </ZoomControls>
  );
});
