import { renameSync } from "node:fs";
import { join } from "node:path";
import { DATABASE_FILE, FolderInUse, openPostgresStore, type Page, type SqliteStore } from "@signalbox/store";
import { Progress } from "../cli/progress.ts";
import { print } from "../cli/terminal.ts";
import { counted } from "../counted.ts";
import { openExisting } from "./installation.ts";

async function* withProgress(pages: AsyncIterable<Page>): AsyncGenerator<Page> {
  const progress = new Progress();
  let line = "There were no rows to copy.";
  for await (const page of pages) {
    yield page;
    const { done, total } = page;
    line = `Copied ${done.toLocaleString("en-US")} of ${counted(total, "row")} (${Math.floor((100 * done) / total)}%)`;
    progress.show(line);
  }
  progress.end();
  print(line);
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
  print(`Moved to PostgreSQL. The old database is kept as ${kept}.`);
  print("From now on start the server with --database-url, and the same data folder or secret key and token.");
}
