import { existsSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { type Declarations, Fault, type PipelineFile } from "@signalbox/model";
import { toPipelineFile } from "@signalbox/model/file";
import { NODE_DEFINITIONS, withOperations } from "@signalbox/nodes";
import type { ScenarioFile, Subject } from "@signalbox/rehearsal";
import { Failure } from "../failure.ts";
import { pipelineIdOf, readJsonFile } from "../files.ts";
import { connectorsIn } from "../sync/connector-files.ts";
import { DECLARATION_FILES, Folder } from "../sync/folder.ts";

/** Reads signals.json and models.json as a push does. */
export async function readDeclarations(paths: string[]): Promise<Declarations> {
  try {
    const { signals, models } = (paths.length > 0 ? await Folder.read(paths) : Folder.empty(".")).contents;
    return { signals, models };
  } catch (thrown) {
    throw thrown instanceof Failure
      ? new Fault("invalid-declarations", thrown.lines.join(" ") || thrown.message)
      : thrown;
  }
}

/** A folder's are read once, however many files it has. */
const declaredIn = new Map<string, Promise<Declarations>>();

/** What a file's folder declares, which counts before the file's own copies. */
export function declarationsBeside(path: string): Promise<Declarations> {
  const folder = dirname(path);
  const paths = Object.values(DECLARATION_FILES).map((name) => join(folder, name));
  const declarations = declaredIn.get(folder) ?? readDeclarations(paths.filter(existsSync));
  declaredIn.set(folder, declarations);
  return declarations;
}

async function readPipeline(path: string): Promise<PipelineFile> {
  try {
    const file = toPipelineFile(await readJsonFile(path));
    return withOperations(file, await connectorsIn(dirname(path), [file]), NODE_DEFINITIONS);
  } catch (thrown) {
    throw thrown instanceof Fault ? new Fault(thrown.code, `${path}: ${thrown.message}`) : thrown;
  }
}

export async function readSubject(path: string, otherPaths: string[]): Promise<Subject> {
  const subject = { id: pipelineIdOf(path), file: await readPipeline(path), others: new Map<string, PipelineFile>() };
  const paths = new Map([[subject.id, path]]);
  for (const other of otherPaths) {
    const id = pipelineIdOf(other);
    const first = paths.get(id);
    if (first === undefined) subject.others.set(id, await readPipeline(other));
    else if (resolve(first) !== resolve(other)) {
      throw new Fault("duplicate-id", `${first} and ${other} would both be the pipeline "${id}". Rename one.`);
    }
    paths.set(id, other);
  }
  return { ...subject, registry: NODE_DEFINITIONS, declarations: await declarationsBeside(path) };
}

/** The pipelines that a scenario file names, by paths from its own folder. */
export function subjectOfTests(path: string, { pipeline, with: others = [] }: ScenarioFile): Promise<Subject> {
  // A file that was written on Windows must work in a CI on Linux.
  const beside = (named: string) => (isAbsolute(named) ? named : join(dirname(path), named.replaceAll("\\", "/")));
  return readSubject(beside(pipeline), others.map(beside));
}
