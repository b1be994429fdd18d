import { Command } from "commander";
import { examples } from "../help.ts";
import { jsonOption } from "../json-option.ts";
import { toWholeNumber } from "../options.ts";
import type { ExploreFlags } from "./explore.ts";

export const checkCommand = new Command("check")
  .description("print the problems of pipeline and scenario files; exit status 1 if there are any")
  .argument("<files...>", "files, or folders to search for them")
  .option("--json", "print them as JSON")
  .addHelpText("after", examples("signalbox check pipelines"))
  .action(async (files: string[], { json }: { json?: boolean }) => {
    const { check } = await import("./check.ts");
    if (!(await check(files, json))) process.exitCode = 1;
  });

export const exploreCommand = new Command("explore")
  .description("list every way in which a pipeline can end, and what can go wrong on the way")
  .argument("<file>", "the pipeline")
  .argument("[others...]", "the pipelines that its emits and calls may reach")
  .addOption(jsonOption("payload", "what the run starts with, in place of an unknown payload"))
  .option("--effort <transitions>", "about how many transitions to try at most (default: 20000)", toWholeNumber)
  .option("--strict", "exit with status 1 if there are findings")
  .option("--json", "print the result as JSON")
  .addHelpText("after", examples("signalbox explore request-quote.pipeline.json quote-service.pipeline.json"))
  .action(async (file: string, others: string[], flags: ExploreFlags) => {
    const { exploreFile } = await import("./explore.ts");
    if (!(await exploreFile(file, others, flags))) process.exitCode = 1;
  });

export const testCommand = new Command("test")
  .description("run scenario files under a virtual clock; exit status 1 if a test fails")
  .argument("[files...]", "scenario files, or folders to search for *.scenarios.json (default: this folder)")
  .option("--junit <file>", "also write a JUnit report")
  .addHelpText("after", examples("signalbox test pipelines --junit report.xml"))
  .action(async (files: string[], { junit }: { junit?: string }) => {
    const { runTests } = await import("./test.ts");
    if (!(await runTests(files, junit))) process.exitCode = 1;
  });
