import type { Problem } from "@signalbox/model";
import { Button } from "../../ui/button.tsx";
import { fixesFor } from "../draft/fixes.ts";
import { useEditor, useFile } from "../draft/hooks.ts";

/** A button for each thing that would put the problem right. */
export function ProblemFixes({ problem }: { problem: Problem }) {
  const { commands, store, view, readOnly } = useEditor();
  const fixes = fixesFor(problem, useFile());
  if (fixes.length === 0 || readOnly) return null;
  return (
    <div className="flex shrink-0 flex-wrap gap-1.5">
      {fixes.map((fix) => (
        <Button
          key={fix.label}
          size="sm"
          onClick={() => {
            fix.apply(commands);
            const [node] = store.getState().selection.nodes;
            if (node !== undefined) view.setState({ revealed: { node } });
          }}
        >
          {fix.label}
        </Button>
      ))}
    </div>
  );
}
