import { randomBytes } from "node:crypto";
import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  linkSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import type { Logger } from "pino";
import { StartRefused } from "./start-refused.ts";

/** The files of the data folder, beside the database. `url` is there only while a server runs. */
export const DATA_FILES = { token: "token", secretKey: "secret-key", url: "url" } as const;
const VARIABLES = { token: "SIGNALBOX_TOKEN", secretKey: "SIGNALBOX_SECRET_KEY" } as const;

export function prepareDataFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    accessSync(folder, constants.R_OK | constants.W_OK | constants.X_OK);
    // A volume may belong to root and be writable by a group, as in Kubernetes. The files in it are private all the same.
    if (statSync(folder).uid === process.geteuid?.()) chmodSync(folder, 0o700);
  } catch (error) {
    const { message } = error as Error;
    throw new StartRefused(
      `The data folder ${folder} cannot be used (${message}). Name one that you can write to with --data.`,
    );
  }
}

export function readDataFile(folder: string, file: keyof typeof DATA_FILES): string | undefined {
  const path = join(folder, DATA_FILES[file]);
  return existsSync(path) ? readFileSync(path, "utf8").trim() : undefined;
}

/** The variable's value, or else the one in the data folder, which the first start makes. */
export function credential(folder: string, name: keyof typeof VARIABLES): string {
  const given = process.env[VARIABLES[name]]?.trim();
  if (given) return given;
  const path = join(folder, DATA_FILES[name]);
  if (!existsSync(path)) {
    // Linked into place, so that the file is whole or absent, and of two instances that share the folder one wins.
    const unfinished = `${path}.${process.pid}`;
    writeFileSync(unfinished, `${randomBytes(32).toString("hex")}\n`, { mode: 0o600, flush: true });
    try {
      linkSync(unfinished, path);
    } catch (error) {
      if (!existsSync(path)) throw error;
    } finally {
      rmSync(unfinished);
    }
  }
  const value = readDataFile(folder, name);
  if (!value) throw new StartRefused(`${path} is empty. Put it back from a backup, or delete it to get a new one.`);
  return value;
}

/** Tells the command line where the server listens. Gives the function that takes it back. */
export function announceUrl(folder: string, url: string, log: Logger): () => void {
  const path = join(folder, DATA_FILES.url);
  try {
    writeFileSync(path, `${url}\n`, { mode: 0o600 });
  } catch (error) {
    log.warn({ err: error }, `${path} cannot be written, so commands need --url. Is the disk full?`);
  }
  return () => rmSync(path, { force: true });
}
