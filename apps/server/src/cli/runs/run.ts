import { Option } from "commander";
import { type ConnectionOptions, clientCommand, connect, RETRIES } from "../connection.ts";
import { EXIT } from "../failure.ts";
import { examples } from "../help.ts";
import { jsonOption, readJsonOption } from "../json-option.ts";
import { toWholeNumber } from "../options.ts";
import { print, printJson, warn } from "../terminal.ts";
import { describeRun } from "./run-words.ts";

interface RunOptions extends ConnectionOptions {
  payload?: string;
  metadata?: string;
  idempotencyKey?: string;
  wait?: boolean;
  timeout?: number;
}

export const runCommand = clientCommand("run")
  .description("start a run of a published pipeline, and print its id")
  .argument("<pipeline>", "the pipeline's id")
  .addOption(jsonOption("payload", "what Manual Start gives"))
  .addOption(jsonOption("metadata", "an object that stays on the run"))
  .option("--idempotency-key <key>", "commands with the same key share one run")
  .option("--wait", "wait for the run to end, and print its output in place of its id")
  .addOption(
    new Option("--timeout <seconds>", "wait at most this long; the run goes on")
      .argParser(toWholeNumber)
      .implies({ wait: true }),
  )
  .addHelpText(
    "after",
    examples(
      `signalbox run order-approval --payload '{"orderId": "A-1001"}'`,
      "signalbox run order-approval --payload @order.json --wait --timeout 60",
    ),
  )
  .action(async (pipeline: string, options: RunOptions) => {
    let run = await connect(options).start(pipeline, {
      payload: await readJsonOption("payload", options.payload),
      metadata: await readJsonOption("metadata", options.metadata),
      idempotencyKey: options.idempotencyKey,
    });
    if (options.wait && !run.endedAt) {
      warn(describeRun(run));
      run = await connect(options, RETRIES.patient).run(run.runId, { wait: (options.timeout ?? Infinity) * 1000 });
    }
    const gaveUp = options.wait && !run.endedAt;
    if (options.json) printJson(run);
    else {
      warn(gaveUp ? `It has not ended within ${options.timeout} s, and goes on.` : describeRun(run));
      if (!options.wait) print(run.runId);
      else if (run.status === "completed") printJson(run.output ?? null);
    }
    if (run.endedAt && run.status !== "completed") process.exitCode = EXIT.unsuccessful;
    else if (gaveUp) process.exitCode = EXIT.stillAlive;
  });
