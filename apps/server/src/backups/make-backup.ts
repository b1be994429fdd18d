import { createWriteStream, existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { FolderInUse, openPostgresStore, writeWhole } from "@signalbox/store";
import { request } from "undici";
import { print } from "../cli/terminal.ts";
import { readDataFile } from "../startup/data-folder.ts";
import { backUp } from "./back-up.ts";
import { type Installation, openExisting } from "./installation.ts";

async function download(data: string, file: string): Promise<void> {
  const url = readDataFile(data, "url");
  const token = process.env.SIGNALBOX_TOKEN?.trim() ?? readDataFile(data, "token");
  if (!url) throw new Error(`The server in ${data} is starting or stopping. Try again in a moment.`);
  if (!token) throw new Error("The server is running, so this needs its admin token. Set SIGNALBOX_TOKEN.");
  const headers = { authorization: `Bearer ${token}` };
  // The reply begins only once the copy is made, however long that takes.
  const { statusCode, body } = await request(`${url}/api/backup`, { headers, headersTimeout: 0 });
  if (statusCode !== 200) {
    throw new Error(`The server at ${url} made no backup. ${((await body.json()) as { detail: string }).detail}`);
  }
  await writeWhole(file, (partial) => pipeline(body, createWriteStream(partial)));
}

async function write(file: string, { data, databaseUrl }: Installation): Promise<void> {
  try {
    const store = await (databaseUrl ? openPostgresStore({ url: databaseUrl, mustExist: true }) : openExisting(data));
    await backUp(store, data, file).finally(() => store.close());
  } catch (error) {
    if (!(error instanceof FolderInUse)) throw error;
    await download(data, file);
  }
}

export async function makeBackup(file: string, installation: Installation): Promise<void> {
  if (existsSync(file)) throw new Error(`${file} already exists. Name a new file.`);
  if (!existsSync(dirname(file))) throw new Error(`There is no folder ${dirname(file)}.`);
  await write(file, installation);
  print(`Backed up to ${file} (${(statSync(file).size / 1e6).toFixed(1)} MB).`);
  print(
    readDataFile(installation.data, "secretKey")
      ? "It holds the secret key, so keep it as safe as the server."
      : "The data folder has no secret key, so neither has the backup. Secrets and links need the same SIGNALBOX_SECRET_KEY.",
  );
}
