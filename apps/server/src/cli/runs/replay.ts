import type { PipelineFile } from "@signalbox/model";
import { describeReplay, type Parting, partingsByNode } from "@signalbox/model/api";
import { type ConnectionOptions, clientCommand, connect } from "../connection.ts";
import { EXIT } from "../failure.ts";
import { pipelineIdOf, readJsonFile } from "../files.ts";
import { examples } from "../help.ts";
import { toWholeNumber } from "../options.ts";
import { print, printJson } from "../terminal.ts";

const RUNS_NAMED = 5;

type ReplayOptions = ConnectionOptions & { limit: number; strict?: boolean };

const linesOf = (heading: string, partings: Parting[]) =>
  partingsByNode(partings).flatMap((group) => [
    "",
    `${heading} ${group[0].label} (${group.length})`,
    ...group.slice(0, RUNS_NAMED).map(({ runId, reason }) => `  ${runId}  ${reason}`),
    ...(group.length > RUNS_NAMED ? [`  and ${group.length - RUNS_NAMED} more`] : []),
  ]);

export const replayCommand = clientCommand("replay")
  .description("play a pipeline's newest ended runs on a file or its draft, and say which would go another way")
  .argument("<pipeline>", "a .pipeline.json file, or an id for the draft on the server")
  .option("--limit <count>", "this many runs", toWholeNumber, 500)
  .option("--strict", "fail also if a run's way cannot be known, or its output would differ")
  .addHelpText(
    "after",
    `\nNothing is sent. The exit status is 2 if any run would go another way.\n${examples(
      "signalbox replay order-approval",
      "signalbox replay pipelines/order-approval.pipeline.json --limit 2000 --strict",
    )}`,
  )
  .action(async (target: string, options: ReplayOptions) => {
    const isFile = /\.json$/i.test(target);
    const draft = isFile ? ((await readJsonFile(target)) as unknown as PipelineFile) : undefined;
    const result = await connect(options).request("POST /api/pipelines/:id/replay", {
      params: { id: isFile ? pipelineIdOf(target) : target },
      body: { limit: options.limit, draft },
    });
    const { different, unknown, unknownRuns, otherOutput } = result;
    if (different.length > 0 || (options.strict && unknown + otherOutput.length > 0))
      process.exitCode = EXIT.unsuccessful;
    if (options.json) return printJson(result);
    print(describeReplay(result), ...linesOf("Turn at", different), ...linesOf("Not known from", unknownRuns));
    if (otherOutput.length > 0)
      print(
        "",
        `The same way, with another output (${otherOutput.length})`,
        `  ${otherOutput.slice(0, RUNS_NAMED).join(" ")}`,
      );
  });
