import { readdir, readFile, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { Fault, type Json, type Problem } from "@signalbox/model";
import { readWrittenJson } from "@signalbox/model/file";

const CAUSES: Record<string, string> = {
  ENOENT: "There is no such file.",
  EISDIR: "It is a folder, not a file.",
  EACCES: "You may not read it.",
};

export const readBytes = (path: string): Promise<Buffer> =>
  readFile(path).catch(({ code = "", message }: NodeJS.ErrnoException) => {
    throw new Fault("unreadable-file", CAUSES[code] ?? message);
  });

export const readJsonFile = async (path: string): Promise<Json> => readWrittenJson(await readBytes(path));

/** The id by which other pipelines call the one in this file: its name without `.pipeline.json`. */
export const pipelineIdOf = (path: string): string => basename(path).replace(/(\.pipeline)?\.json$/i, "");

/** The files in a folder and below it whose names fit, but for hidden ones and those of installed packages. */
export async function filesIn(folder: string, fits: (name: string) => boolean): Promise<string[]> {
  const found: string[] = [];
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
    if (entry.isDirectory()) found.push(...(await filesIn(path, fits)));
    else if (fits(entry.name)) found.push(path);
  }
  return found.sort();
}

export const isFolder = async (path: string): Promise<boolean> =>
  (await stat(path).catch(() => undefined))?.isDirectory() ?? false;

export const problemLine = (path: string, { code, node, message }: Problem): string =>
  `${path}: ${node === null ? "" : `${node}: `}${message} [${code}]`;
