import { mkdir, readdir, stat, writeFile } from "node:fs/promises";
import { dirname, isAbsolute, join } from "node:path";
import { Fault } from "@signalbox/model";
import { coverageOf, runScenario, SCENARIO_SUFFIX, type ScenarioResult, toScenarioFile } from "@signalbox/rehearsal";
import { counted, print } from "../terminal.ts";
import { readCast, readJsonFile } from "./files.ts";
import { junitReport, type Suite } from "./junit.ts";

async function scenarioFilesIn(folder: string): Promise<string[]> {
  const found: string[] = [];
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
    if (entry.isDirectory()) found.push(...(await scenarioFilesIn(path)));
    else if (entry.name.endsWith(SCENARIO_SUFFIX)) found.push(path);
  }
  return found.sort();
}

/** A pipeline file stands for the scenario file beside it. */
async function filesAt(path: string): Promise<string[]> {
  if (!(await stat(path).catch(() => undefined))?.isDirectory())
    return [path.replace(/\.pipeline\.json$/, SCENARIO_SUFFIX)];
  const found = await scenarioFilesIn(path);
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
    const { pipeline, with: others = [], scenarios } = toScenarioFile(await readJsonFile(file));
    const beside = (path: string) => (isAbsolute(path) ? path : join(dirname(file), path));
    const cast = await readCast(beside(pipeline), others.map(beside));
    const paths: ScenarioResult["path"][] = [];
    for (const scenario of scenarios) {
      const began = performance.now();
      const { failure, path } = await runScenario(cast, scenario);
      paths.push(path);
      report(scenario.name, (performance.now() - began) / 1000, failure);
    }
    const { nodes, pins } = coverageOf(cast.file, paths);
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
