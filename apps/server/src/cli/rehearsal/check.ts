import { basename } from "node:path";
import { Fault, isJsonObject, type Problem } from "@signalbox/model";
import { toPipelineFile } from "@signalbox/model/file";
import { checkPipeline, NODE_DEFINITIONS } from "@signalbox/nodes";
import { SCENARIO_SUFFIX, toScenarioFile } from "@signalbox/rehearsal";
import { counted } from "../../counted.ts";
import { filesIn, isFolder, problemLine, readJsonFile } from "../files.ts";
import { DECLARATION_FILES, PIPELINE_SUFFIX } from "../sync/folder.ts";
import { print, printJson } from "../terminal.ts";
import { declarationsBeside, readDeclarations, subjectOfTests } from "./subject.ts";

const declares = (name: string) => Object.values<string>(DECLARATION_FILES).includes(name);

async function filesAt(path: string): Promise<string[]> {
  if (!(await isFolder(path))) return [path];
  const isKnown = (name: string) => declares(name) || name.endsWith(PIPELINE_SUFFIX) || name.endsWith(SCENARIO_SUFFIX);
  const found = await filesIn(path, isKnown);
  if (found.length === 0) throw new Fault("no-files", `There is no *${PIPELINE_SUFFIX} file in "${path}" or below it.`);
  return found;
}

async function problemsIn(path: string): Promise<Problem[]> {
  try {
    const value = await readJsonFile(path);
    const isTests = path.endsWith(SCENARIO_SUFFIX) || (isJsonObject(value) && value.scenarios !== undefined);
    if (declares(basename(path))) await readDeclarations([path]);
    else if (isTests) await subjectOfTests(path, toScenarioFile(value));
    else return checkPipeline(toPipelineFile(value), await declarationsBeside(path), NODE_DEFINITIONS);
    return [];
  } catch (thrown) {
    if (!(thrown instanceof Fault)) throw thrown;
    return [{ code: thrown.code, node: null, message: thrown.message }];
  }
}

/** Says whether all the files are sound. */
export async function check(paths: string[], json = false): Promise<boolean> {
  const files: { file: string; problems: Problem[] }[] = [];
  for (const file of new Set((await Promise.all(paths.map(filesAt))).flat()))
    files.push({ file, problems: await problemsIn(file) });
  const lines = files.flatMap(({ file, problems }) => problems.map((problem) => problemLine(file, problem)));
  const total = `${lines.length === 0 ? "No problems" : counted(lines.length, "problem")} in ${counted(files.length, "file")}.`;
  if (json) printJson({ files });
  else for (const line of [...lines, total]) print(line);
  return lines.length === 0;
}
