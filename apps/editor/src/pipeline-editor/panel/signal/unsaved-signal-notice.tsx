import { NODE_DEFINITIONS, signalUses } from "@signalbox/nodes";
import { CircleAlert } from "lucide-react";
import { useEffect } from "react";
import { Button } from "../../../ui/button.tsx";
import { useEditor, useFile } from "../../draft/hooks.ts";
import { useUnsavedSignals } from "./unsaved-signals.ts";

/** Leads back to a signal's form that was left unsaved, and asks before the page closes on it. */
export function UnsavedSignalNotice() {
  const { reveal } = useEditor();
  const [file, unsaved] = [useFile(), useUnsavedSignals()];
  const use =
    unsaved.size > 0 ? signalUses(file, NODE_DEFINITIONS).find(({ signal }) => unsaved.has(signal)) : undefined;
  const shown = use !== undefined;
  useEffect(() => {
    if (!shown) return;
    const ask = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", ask);
    return () => removeEventListener("beforeunload", ask);
  }, [shown]);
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
