import type { Problem } from "@signalbox/model";
import { ProblemFixes } from "../pipeline-editor/problems/problem-fixes.tsx";

export function ProblemNotes({ problems }: { problems: Problem[] }) {
  return (
    <ul className="flex flex-col gap-1.5">
      {problems.map((problem) => (
        <li key={`${problem.field} ${problem.message}`} className="flex flex-col gap-1.5">
          {problem.message}
          <ProblemFixes problem={problem} />
        </li>
      ))}
    </ul>
  );
}
