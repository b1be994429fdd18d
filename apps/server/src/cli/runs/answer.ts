import type { OpenWait, Run } from "@signalbox/client";
import { type ConnectionOptions, clientCommand, connect } from "../connection.ts";
import { EXIT, Failure } from "../failure.ts";
import { examples } from "../help.ts";
import { jsonOption, readJsonOption } from "../json-option.ts";
import { print, printJson, warn } from "../terminal.ts";
import { describeRun, describeWait } from "./run-words.ts";

interface AnswerOptions extends ConnectionOptions {
  payload?: string;
  key?: string;
  waitId?: string;
}

/** With no signal named, the answer is pinned to the one wait that it can be meant for. */
function onlyWait(run: Run, { key, waitId }: AnswerOptions): { signal: string; wait: string } {
  const fits = (wait: OpenWait) => (key ?? wait.key) === wait.key && (waitId ?? wait.id) === wait.id;
  const waits = run.waits.filter((wait) => wait.answerWith !== null && fits(wait));
  const [only] = waits;
  if (!only?.answerWith) throw new Failure("There is no such wait to answer.", [describeRun(run)], EXIT.unsuccessful);
  if (waits.length === 1) return { signal: only.answerWith, wait: only.id };
  const choices = waits.slice(0, 20).map((wait) => `  ${describeWait(wait)} at ${wait.node}: --wait-id ${wait.id}`);
  throw new Failure("The run waits for several signals. Name one, or choose a wait:", choices);
}

export const answerCommand = clientCommand("answer")
  .description("answer a run's open wait, now or never")
  .argument("<run>", "the run's id")
  .argument("[signal]", "left out, the one that the run waits for")
  .addOption(jsonOption("payload", "the signal's payload"))
  .option("--key <key>", "only a wait on this key")
  .option("--wait-id <id>", "only this one of the run's waits")
  .addHelpText("after", examples(`signalbox answer "$run" Approved --payload '{"by": "Ada"}'`))
  .action(async (id: string, signal: string | undefined, options: AnswerOptions) => {
    const client = connect(options);
    const payload = await readJsonOption("payload", options.payload);
    const target = signal === undefined ? onlyWait(await client.run(id), options) : { signal, wait: options.waitId };
    const result = await client.answer(id, { ...target, key: options.key, payload });
    if (options.json) printJson(result);
    else if (result.delivered) print(`Delivered ${target.signal} to run ${id}.`);
    else warn(`Not delivered. ${result.reason ?? ""}`);
    if (!result.delivered) process.exitCode = EXIT.unsuccessful;
  });
