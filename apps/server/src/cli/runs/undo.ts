import { type ConnectionOptions, clientCommand, connect } from "../connection.ts";
import { examples } from "../help.ts";
import { print, printJson } from "../terminal.ts";
import { describeRun } from "./run-words.ts";

export const undoCommand = clientCommand("undo")
  .description("undo what a failed run has done, in place of retrying it")
  .argument("<run>", "its id")
  .addHelpText("after", examples('signalbox undo "$run"'))
  .action(async (id: string, options: ConnectionOptions) => {
    const run = await connect(options).undo(id);
    if (options.json) printJson(run);
    else print(describeRun(run));
  });
