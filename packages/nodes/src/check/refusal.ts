import { Fault, type Problem } from "@signalbox/model";

/** Throws a Fault that names the first problem and lists them all, if there is one. */
export function refuseProblems(problems: Problem[], amongSeveral = false): void {
  const [first] = problems;
  if (!first) return;
  const more = problems.length > 1 ? ` (and ${problems.length - 1} more)` : "";
  const which = amongSeveral ? ` "${first.pipeline}"` : "";
  const message = `The pipeline${which} has a problem${first.node ? ` at "${first.node}"` : ""}: ${first.message}${more}`;
  throw new Fault("invalid-pipeline", message, 422, { problems });
}
