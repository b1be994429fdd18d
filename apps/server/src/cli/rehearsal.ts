import { Command, InvalidArgumentError } from "commander";
import { examples } from "./help.ts";
import type { ExploreFlags } from "./rehearsal/explore.ts";

function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("It must be a whole number above zero.");
  return Number(text);
}

export const checkCommand = new Command("check")
  .description("print the problems of pipeline and scenario files; exit status 1 if there are any")
  .argument("<files...>", "files, or folders to search for them")
  .option("--json", "print them as JSON")
  .addHelpText("after", examples("signalbox check pipelines"))
  .action(async (files: string[], { json }: { json?: boolean }) => {
    const { check } = await import("./rehearsal/check.ts");
    if (!(await check(files, json))) process.exitCode = 1;
  });

export const exploreCommand = new Command("explore")
  .description("list every way in which a pipeline can end, and what can go wrong on the way")
  .argument("<file>", "the pipeline")
  .argument("[others...]", "the pipelines that its emits and calls may reach")
  .option("--payload <json>", "what the run starts with (default: unknown)")
  .option("--effort <transitions>", "about how many transitions to try at most (default: 20000)", wholeNumber)
  .option("--strict", "exit with status 1 if there are findings")
  .option("--json", "print the result as JSON")
  .addHelpText("after", examples("signalbox explore request-quote.pipeline.json quote-service.pipeline.json"))
  .action(async (file: string, others: string[], flags: ExploreFlags) => {
    const { exploreFile } = await import("./rehearsal/explore.ts");
    if (!(await exploreFile(file, others, flags))) process.exitCode = 1;
  });

export const testCommand = new Command("test")
  .description("run scenario files under a virtual clock; exit status 1 if a test fails")
  .argument("[files...]", "scenario files, or folders to search for *.scenarios.json (default: this folder)")
  .option("--junit <file>", "also write a JUnit report")
  .addHelpText("after", examples("signalbox test pipelines --junit report.xml"))
  .action(async (files: string[], { junit }: { junit?: string }) => {
    const { runTests } = await import("./rehearsal/test.ts");
    if (!(await runTests(files, junit))) process.exitCode = 1;
  });
