import { join } from "node:path";
import {
  BUILT_IN_SIGNALS,
  BUILT_IN_TYPES,
  type Declarations,
  modelSchemaFault,
  type PipelineFile,
} from "@signalbox/model";
import { checkPipeline, NODE_DEFINITIONS, pipelineCalls, triggersOf } from "@signalbox/nodes";
import { SCENARIO_SUFFIX } from "@signalbox/rehearsal/scenario-file";
import { problemLine } from "../files.ts";
import { forEachAtOnce } from "./at-once.ts";
import { label, overlaid, sameJson } from "./contents.ts";
import { DECLARATION_FILES, type Folder } from "./folder.ts";
import type { ServerCopy } from "./server-copy.ts";

/* What the server would refuse halfway through a push is found here, before anything is sent. */

const DECLARED_KINDS = ["models", "signals"] as const;

const copiesIn = (folder: Folder) =>
  [...folder.contents.pipelines].flatMap(([id, file]) =>
    DECLARED_KINDS.flatMap((kind) =>
      Object.entries<object>(file[kind] ?? {}).map(([name, copy]) => ({ kind, name, copy, path: folder.pathOf(id) })),
    ),
  );

/**
 * Takes what only the pipeline files declare as the folder's own, so that it is declared before any of them is
 * published. Else the first to be published would decide, and one that merely names a signal would declare it bare.
 */
export function adoptDeclarations(folder: Folder, server: ServerCopy): string[] {
  const declared = overlaid(server.contents, folder.contents);
  const adoptedFrom = new Map<string, string>();
  const faults: string[] = [];
  for (const item of copiesIn(folder)) {
    const { kind, name, copy, path } = item;
    if (declared[kind].has(name)) continue;
    const adopted: Map<string, object> = folder.contents[kind];
    const first = adoptedFrom.get(label(item));
    if (!first) {
      adopted.set(name, copy);
      adoptedFrom.set(label(item), path);
    } else if (!sameJson(adopted.get(name), copy)) {
      faults.push(
        `${path}: ${first} declares the ${label(item)} differently. Settle it in ${DECLARATION_FILES[kind]}.`,
      );
    }
  }
  return faults;
}

export const ignoredCopies = (folder: Folder, declarations: Declarations): string[] =>
  copiesIn(folder).flatMap((item) => {
    const declared = declarations[item.kind].get(item.name);
    if (!declared || sameJson(declared, item.copy)) return [];
    const advice = `Change it in ${DECLARATION_FILES[item.kind]}; a pull refreshes the copies.`;
    return `${item.path}: its copy of the ${label(item)} differs from the declared one, which holds. ${advice}`;
  });

export function declarationFaults({ contents, path }: Folder, { models }: Declarations): string[] {
  const isBuiltIn = (type: string) => BUILT_IN_TYPES.some((builtIn) => builtIn === type);
  const ofSignals = [...contents.signals].flatMap(([name, { params }]) => {
    if (BUILT_IN_SIGNALS.has(name)) return `the signal ${name} is built in, and cannot be declared.`;
    const unknown = params.filter(({ type }) => !isBuiltIn(type) && !models.has(type));
    return unknown.map(({ type }) => `the signal ${name} has a parameter of the type "${type}", which is no Model.`);
  });
  const ofModels = [...contents.models.keys()].filter(isBuiltIn).map((name) => `no Model can be called "${name}".`);
  const ofSchemas = [...contents.models].flatMap(([name, model]) => modelSchemaFault(name, model) ?? []);
  return [...ofSignals, ...ofModels, ...ofSchemas].map((fault) => `${path}: ${fault}`);
}

export const orphanedTests = ({ contents, path }: Folder, server: ServerCopy): string[] =>
  [...contents.scenarios.keys()]
    .filter((id) => !contents.pipelines.has(id) && !server.states.has(id))
    .map((id) => `${join(path, id + SCENARIO_SUFFIX)}: there is no pipeline "${id}", here or on the server.`);

export const pipelineProblems = (folder: Folder, ids: string[], declarations: Declarations): string[] =>
  ids.flatMap((id) => {
    const problems = checkPipeline(folder.contents.pipelines.get(id) as PipelineFile, declarations, NODE_DEFINITIONS);
    return problems.map((problem) => problemLine(folder.pathOf(id), problem));
  });

const webhookPaths = (file: PipelineFile | undefined): string[] =>
  file ? triggersOf(file, "webhook", NODE_DEFINITIONS).map(({ node }) => String(node.config?.path)) : [];

/**
 * Groups the pipelines into rounds, each of which can be published in any order. A webhook's path has one owner at a
 * time, so a pipeline that gives one up is in an earlier round than the one that takes it. A called pipeline comes
 * before its callers.
 */
export async function publishingRounds(folder: Folder, server: ServerCopy, ids: string[]) {
  const pathsOf = (id: string) => webhookPaths(folder.contents.pipelines.get(id));
  const owners = new Map<string, string>();
  const listening = [...server.states.values()].filter(({ archived }) => !archived);
  await forEachAtOnce(ids.flatMap(pathsOf).length > 0 ? listening : [], async ({ id }) => {
    for (const path of webhookPaths(await server.publishedFile(id))) owners.set(path, id);
  });
  const takenPath = (id: string) => pathsOf(id).find((path) => (owners.get(path) ?? id) !== id);
  const calleesOf = (id: string) =>
    pipelineCalls(folder.contents.pipelines.get(id) as PipelineFile, NODE_DEFINITIONS).map(({ pipeline }) => pipeline);
  const waiting = new Set(ids);
  const rounds: string[][] = [];
  for (;;) {
    const round: string[] = [];
    const free = [...waiting].filter((id) => takenPath(id) === undefined);
    const ready = free.filter((id) => !calleesOf(id).some((callee) => callee !== id && waiting.has(callee)));
    // Pipelines that call each other have no order.
    for (const id of ready.length > 0 ? ready : free) {
      if (takenPath(id) !== undefined) continue;
      for (const path of pathsOf(id)) owners.set(path, id);
      waiting.delete(id);
      round.push(id);
    }
    if (round.length === 0) break;
    rounds.push(round);
    const published = new Set(round);
    for (const [path, owner] of owners) if (published.has(owner) && !pathsOf(owner).includes(path)) owners.delete(path);
  }
  const faults = [...waiting].map((id) => {
    const path = takenPath(id) as string;
    return `${folder.pathOf(id)}: the pipeline "${owners.get(path)}" listens at the path "${path}". [webhook-path-taken]`;
  });
  return { rounds, faults };
}
