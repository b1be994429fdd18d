import type { Run } from "@signalbox/client";
import { type ConnectionOptions, clientCommand, connect } from "../connection.ts";
import { EXIT } from "../failure.ts";
import { examples } from "../help.ts";
import { print, printJson } from "../terminal.ts";
import { describeRun } from "./run-words.ts";

export const cancelCommand = clientCommand("cancel")
  .description("cancel runs, and the children that they are calling")
  .argument("<run...>", "their ids")
  .option("--force", "undo nothing, and stop an undo that is under way")
  .addHelpText("after", examples('signalbox cancel "$run"'))
  .action(async (ids: string[], options: ConnectionOptions & { force?: boolean }) => {
    const client = connect(options);
    // One wrong id cancels nothing.
    for (const id of ids) await client.run(id);
    const runs: Run[] = [];
    for (const id of ids) {
      const run = await client.cancel(id, { force: options.force });
      runs.push(run);
      const tooLate = run.status !== "cancelled" && !run.undoing;
      if (tooLate) process.exitCode = EXIT.unsuccessful;
      if (!options.json)
        print(
          describeRun(run) +
            (tooLate ? " before it could be cancelled" : run.undoing ? ", undoing what it has done" : ""),
        );
      const stopsChildren = run.status === "failed" && (options.force || run.error?.code !== "undo-failed");
      if (!options.json && stopsChildren) print("Any children that it was still calling are cancelled.");
    }
    if (options.json) printJson(runs);
  });
