import type { Client, Run } from "@signalbox/client";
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

/** Within the minute after which proxies commonly give up on a reply. */
const LONGEST_HOLD_MS = 50_000;

async function awaitEnd(client: Client, started: Run, seconds = Number.POSITIVE_INFINITY): Promise<Run> {
  const deadline = Date.now() + seconds * 1000;
  let run = started;
  while (!run.endedAt && Date.now() < deadline) {
    run = await client.run(run.runId, { wait: Math.max(Math.min(deadline - Date.now(), LONGEST_HOLD_MS), 0) });
  }
  return run;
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
      "signalbox run word-count --payload @text.json --wait --timeout 60",
    ),
  )
  .action(async (pipeline: string, options: RunOptions) => {
    let run = await connect(options).start(pipeline, {
      payload: await readJsonOption("payload", options.payload),
      metadata: await readJsonOption("metadata", options.metadata),
      // A header holds only ASCII.
      idempotencyKey: options.idempotencyKey?.replace(/[^ -~]+/g, encodeURIComponent),
    });
    if (options.wait && !run.endedAt) {
      warn(describeRun(run));
      run = await awaitEnd(connect(options, RETRIES.patient), run, options.timeout);
    }
    if (options.json) printJson(run);
    else {
      warn(describeRun(run));
      if (!options.wait) print(run.runId);
      else if (run.status === "completed") printJson(run.output ?? null);
    }
    if (run.endedAt && run.status !== "completed") process.exitCode = EXIT.unsuccessful;
    else if (options.wait && !run.endedAt) process.exitCode = EXIT.stillAlive;
  });
