import type { Problem } from "@signalbox/model";
import { nodesById } from "../../graph/wiring.ts";
import { ToneIcon } from "../../ui/callout.tsx";
import { formatCount } from "../../ui/format.ts";
import { useEditor, useProblems } from "../draft/hooks.ts";
import { ProblemFixes } from "./problem-fixes.tsx";

const MOST_LISTED = 50;

/** Problems with their fixes. Choosing one goes to its node and field, after `onOpen`. */
export function ProblemList({ problems, onOpen }: { problems: Problem[]; onOpen?(): void }) {
  const editor = useEditor();
  function open({ node, field }: Problem) {
    onOpen?.();
    if (node === null || !nodesById(editor.store.getState().file).has(node)) return;
    editor.reveal(node);
    editor.view.setState({ panelFocus: { field } });
  }
  return (
    <ul aria-label="Problems" className="divide-y">
      {problems.slice(0, MOST_LISTED).map((problem, index) => (
        <li key={index} className="flex flex-wrap items-center justify-end gap-x-3 gap-y-1 px-3 py-1.5">
          <button
            type="button"
            className="group flex min-w-0 flex-1 basis-64 gap-2 rounded-sm py-1 text-left"
            onClick={() => open(problem)}
          >
            <ToneIcon tone="danger" className="mt-0.5" />
            <span className="wrap-anywhere">
              {problem.node !== null && (
                <span className="mr-2 font-semibold group-hover:underline">{problem.node}</span>
              )}
              <span className="text-muted">{problem.message}</span>
            </span>
          </button>
          <ProblemFixes problem={problem} />
        </li>
      ))}
      {problems.length > MOST_LISTED && (
        <li className="px-3 py-2 text-muted">And {formatCount(problems.length - MOST_LISTED)} more.</li>
      )}
    </ul>
  );
}

export function ProblemsTab() {
  const problems = useProblems();
  if (problems.length > 0) return <ProblemList problems={problems} />;
  return (
    <p className="flex items-center gap-2 px-3 py-3 text-muted">
      <ToneIcon tone="success" />
      No problems. Try the draft with Test, or publish it.
    </p>
  );
}
