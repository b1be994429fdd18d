import { CircleAlert } from "lucide-react";
import { Button } from "../../../ui/button.tsx";
import { useEditor, useFile } from "../../draft/hooks.ts";
import { useUnsavedUse } from "./unsaved-signals.ts";

/** Leads back to a signal's form that was left unsaved. */
export function UnsavedSignalNotice() {
  const { reveal } = useEditor();
  const use = useUnsavedUse(useFile());
  if (!use) return null;
  return (
    <Button
      size="sm"
      variant="ghost"
      icon={CircleAlert}
      className="min-w-0 shrink text-warning"
      onClick={() => reveal(use.node)}
    >
      <span className="truncate">Unsaved signal: {use.signal}</span>
    </Button>
  );
}
