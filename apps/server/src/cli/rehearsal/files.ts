import { readFile } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { Fault, type Json, type PipelineFile, type Problem } from "@signalbox/model";
import { readWrittenJson, toPipelineFile } from "@signalbox/model/file";
import type { Cast } from "@signalbox/rehearsal";

const CAUSES: Record<string, string> = {
  ENOENT: "There is no such file.",
  EISDIR: "It is a folder, not a file.",
  EACCES: "You may not read it.",
};

export async function readJsonFile(path: string): Promise<Json> {
  const bytes = await readFile(path).catch(({ code = "", message }: NodeJS.ErrnoException) => {
    throw new Fault("unreadable-file", CAUSES[code] ?? message);
  });
  return readWrittenJson(bytes);
}

/** The id by which other pipelines call the one in this file: its name without `.pipeline.json`. */
export const pipelineIdOf = (path: string): string => basename(path).replace(/(\.pipeline)?\.json$/i, "");

async function readPipeline(path: string): Promise<PipelineFile> {
  try {
    return toPipelineFile(await readJsonFile(path));
  } catch (thrown) {
    throw thrown instanceof Fault ? new Fault(thrown.code, `${path}: ${thrown.message}`) : thrown;
  }
}

export async function readCast(path: string, otherPaths: string[]): Promise<Cast> {
  const cast = { id: pipelineIdOf(path), file: await readPipeline(path), others: new Map<string, PipelineFile>() };
  const paths = new Map([[cast.id, path]]);
  for (const other of otherPaths) {
    const id = pipelineIdOf(other);
    const first = paths.get(id);
    if (first === undefined) cast.others.set(id, await readPipeline(other));
    else if (resolve(first) !== resolve(other)) {
      throw new Fault("duplicate-id", `${first} and ${other} would both be the pipeline "${id}". Rename one.`);
    }
    paths.set(id, other);
  }
  return cast;
}

export const problemLine = (path: string, { code, node, message }: Problem): string =>
  `${path}: ${node === null ? "" : `${node}: `}${message} [${code}]`;
