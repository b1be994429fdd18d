import { renameSync } from "node:fs";
import { join } from "node:path";
import { DATABASE_FILE, FolderInUse, openPostgresStore, type Page, type SqliteStore } from "@signalbox/store";
import { openExisting } from "./installation.ts";

/** On a terminal, one line that is redrawn; in a log, a line for each tenth. */
async function* withProgress(pages: AsyncIterable<Page>): AsyncGenerator<Page> {
  const { stdout } = process;
  let tenths = 0;
  for await (const page of pages) {
    yield page;
    const share = page.done / page.total;
    const line = `Copied ${page.done.toLocaleString("en")} of ${page.total.toLocaleString("en")} rows (${Math.floor(share * 100)}%)`;
    if (stdout.isTTY) stdout.write(`\r${line}${share === 1 ? "\n" : ""}`);
    else if (Math.floor(share * 10) > tenths) console.log(line);
    tenths = Math.floor(share * 10);
  }
}

/** Copies all of it or, on any fault, nothing. */
export async function copyToPostgres(source: SqliteStore, url: string): Promise<void> {
  const target = await openPostgresStore({ url });
  await target.fill(withProgress(source.pages())).finally(() => target.close());
}

export async function moveToPostgres(data: string, url: string): Promise<void> {
  const source = await openExisting(data).catch((error) => {
    throw error instanceof FolderInUse ? new Error(`A server is running in ${data}. Stop it first.`) : error;
  });
  await copyToPostgres(source, url).finally(() => source.close());
  // A server that was started on the old database by mistake would carry on the same runs a second time.
  const kept = join(data, `${DATABASE_FILE}.moved`);
  renameSync(join(data, DATABASE_FILE), kept);
  console.log(`Moved to PostgreSQL. The old database is kept as ${kept}.`);
  console.log("From now on start the server with --database-url, and the same data folder or secret key and token.");
}
