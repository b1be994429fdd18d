import type { Problem } from "@signalbox/model";
import { ProblemFixes } from "../../problems/problem-fixes.tsx";

/** As in "Branches › 2 › ", which goes without saying at the field itself. */
const WAY_TO_THE_FIELD = /^([\w ]+ › )+(?=\D)/;

export function ProblemNotes({ problems }: { problems: Problem[] }) {
  return (
    <ul className="flex flex-col gap-1.5">
      {problems.map((problem) => (
        <li key={`${problem.field} ${problem.message}`} className="flex flex-col gap-1.5">
          {problem.message.replace(WAY_TO_THE_FIELD, "")}
          <ProblemFixes problem={problem} />
        </li>
      ))}
    </ul>
  );
}
