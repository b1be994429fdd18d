import type { Client, JournalEntry, Run } from "@signalbox/client";
import { type ConnectionOptions, clientCommand, connect, RETRIES } from "../connection.ts";
import { EXIT } from "../failure.ts";
import { examples } from "../help.ts";
import { print } from "../terminal.ts";
import { journalLines } from "./run-words.ts";

/** Gives a function that shows the entries that are new since it was last called. */
function journalReader(client: Client, id: string, show: (entry: JournalEntry) => void): () => Promise<void> {
  let after: number | undefined;
  return async () => {
    for await (const entry of client.each("GET /api/runs/:id/journal", { params: { id }, query: { after } })) {
      show(entry);
      after = entry.seq;
    }
  };
}

async function follow(client: Client, id: string, showNews: () => Promise<void>): Promise<Run> {
  let wake = () => {};
  const stop = client.subscribe({
    onChange: ({ runs }) => (runs === null || runs.includes(id)) && wake(),
    // Reading the run again tells whether the server is gone for good.
    onError: () => wake(),
  });
  try {
    for (;;) {
      const changed = new Promise<void>((resolve) => (wake = resolve));
      // The run before its journal: if it has ended by then, no entry is still to come.
      const run = await client.run(id);
      await showNews();
      if (run.endedAt) return run;
      await changed;
    }
  } finally {
    stop();
  }
}

export const logsCommand = clientCommand("logs")
  .description("print a run's journal")
  .argument("<run>", "the run's id")
  .option("-f, --follow", "go on until the run ends")
  .option("--values", "print each step's input and output too")
  .addHelpText("after", examples('signalbox logs "$run" --follow', 'signalbox logs "$run" --json   # one entry a line'))
  .action(async (id: string, options: ConnectionOptions & { follow?: boolean; values?: boolean }) => {
    const show = (entry: JournalEntry) =>
      options.json ? print(JSON.stringify(entry)) : print(...journalLines(entry, Boolean(options.values)));
    if (!options.follow) return journalReader(connect(options), id, show)();
    // A wrong address or id is said at once; only a run that is being followed is worth patience.
    await connect(options).run(id);
    const client = connect(options, RETRIES.patient);
    const { status } = await follow(client, id, journalReader(client, id, show));
    if (status !== "completed") process.exitCode = EXIT.unsuccessful;
  });
