import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { Fault } from "@signalbox/model";
import { coverageOf, runScenario, SCENARIO_SUFFIX, type ScenarioResult, toScenarioFile } from "@signalbox/rehearsal";
import { counted } from "../../counted.ts";
import { filesIn, isFolder, readJsonFile } from "../files.ts";
import { print } from "../terminal.ts";
import { junitReport, type Suite } from "./junit.ts";
import { subjectOfTests } from "./subject.ts";

/** A pipeline file stands for the scenario file beside it. */
async function filesAt(path: string): Promise<string[]> {
  if (!(await isFolder(path))) return [path.replace(/\.pipeline\.json$/, SCENARIO_SUFFIX)];
  const found = await filesIn(path, (name) => name.endsWith(SCENARIO_SUFFIX));
  if (found.length === 0) throw new Fault("no-tests", `There is no *${SCENARIO_SUFFIX} file in "${path}" or below it.`);
  return found;
}

async function runFile(file: string): Promise<Suite> {
  const cases: Suite["cases"] = [];
  const report = (name: string, seconds: number, failure: string | null) => {
    cases.push({ name, seconds, failure });
    print(`  ${failure === null ? "✓" : "✗"} ${name}`, ...(failure?.split("\n") ?? []).map((line) => `      ${line}`));
  };
  print(file);
  try {
    const tests = toScenarioFile(await readJsonFile(file));
    const subject = await subjectOfTests(file, tests);
    const paths: ScenarioResult["path"][] = [];
    for (const scenario of tests.scenarios) {
      const began = performance.now();
      const { failure, path } = await runScenario(subject, scenario);
      paths.push(path);
      report(scenario.name, (performance.now() - began) / 1000, failure);
    }
    const { nodes, pins } = coverageOf(subject.file, paths);
    const share = ({ covered, missed }: typeof nodes, noun: string) =>
      `${covered.length} of ${counted(covered.length + missed.length, noun)}`;
    const missed = pins.missed.length > 0 ? ` Not taken: ${pins.missed.join(", ")}.` : "";
    print(`  Covers ${share(nodes, "node")} and ${share(pins, "pin")}.${missed}`);
  } catch (thrown) {
    if (!(thrown instanceof Fault)) throw thrown;
    report("The file can be read", 0, thrown.message);
  }
  return { file, cases };
}

/** Says whether every test passed. */
export async function runTests(paths: string[], junit: string | undefined): Promise<boolean> {
  const files = new Set((await Promise.all((paths.length > 0 ? paths : ["."]).map(filesAt))).flat());
  const suites: Suite[] = [];
  for (const file of files) suites.push(await runFile(file));
  const cases = suites.flatMap((suite) => suite.cases);
  const failed = cases.filter(({ failure }) => failure !== null).length;
  print("", `${cases.length - failed} passed, ${failed} failed`);
  if (junit !== undefined) {
    await mkdir(dirname(junit), { recursive: true });
    await writeFile(junit, junitReport(suites));
  }
  return failed === 0;
}
