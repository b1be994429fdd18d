import { Fault, isJsonObject, type Problem } from "@signalbox/model";
import { toPipelineFile } from "@signalbox/model/file";
import { checkPipeline } from "@signalbox/nodes";
import { toScenarioFile } from "@signalbox/rehearsal";
import { counted, print, printJson } from "../terminal.ts";
import { problemLine, readJsonFile } from "./files.ts";

async function problemsIn(path: string): Promise<Problem[]> {
  try {
    const value = await readJsonFile(path);
    if (!isJsonObject(value) || value.scenarios === undefined) {
      return checkPipeline(toPipelineFile(value), { signals: new Map(), models: new Map() });
    }
    toScenarioFile(value);
    return [];
  } catch (thrown) {
    if (!(thrown instanceof Fault)) throw thrown;
    return [{ code: thrown.code, node: null, message: thrown.message }];
  }
}

/** Says whether all the files are sound. */
export async function check(paths: string[], json = false): Promise<boolean> {
  const files: { file: string; problems: Problem[] }[] = [];
  for (const file of paths) files.push({ file, problems: await problemsIn(file) });
  const lines = files.flatMap(({ file, problems }) => problems.map((problem) => problemLine(file, problem)));
  const total = `${lines.length === 0 ? "No problems" : counted(lines.length, "problem")} in ${counted(files.length, "file")}.`;
  if (json) printJson({ files });
  else for (const line of [...lines, total]) print(line);
  return lines.length === 0;
}
