import { join } from "node:path";
import {
  BUILT_IN_SIGNALS,
  BUILT_IN_TYPES,
  type Declarations,
  isSameJson,
  modelSchemaFault,
  type PipelineFile,
} from "@signalbox/model";
import { checkPipeline, envReadBy, NODE_DEFINITIONS, secretsReadBy } from "@signalbox/nodes";
import { SCENARIO_SUFFIX } from "@signalbox/rehearsal/scenario-file";
import { problemLine } from "../files.ts";
import { label, overlaid } from "./contents.ts";
import { DECLARATION_FILES, type Folder } from "./folder.ts";
import { connectorsUsedBy } from "./push-connectors.ts";
import type { ServerCopy } from "./server-copy.ts";

/* What can be found wrong with a folder before it is sent. The server checks its pipelines against the others. */

const DECLARED_KINDS = ["models", "signals"] as const;

const copiesIn = (folder: Folder) =>
  [...folder.contents.pipelines].flatMap(([id, file]) =>
    DECLARED_KINDS.flatMap((kind) =>
      Object.entries<object>(file[kind] ?? {}).map(([name, copy]) => ({ kind, name, copy, path: folder.pathOf(id) })),
    ),
  );

/** Takes what only the pipeline files declare as the folder's own, and says where two of them disagree. */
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
    } else if (!isSameJson(adopted.get(name), copy)) {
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
    if (!declared || isSameJson(declared, item.copy)) return [];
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

/** A pipeline that was published without these would fail at its first run. */
export async function unsetValues(
  folder: Folder,
  ids: string[],
  { client, connectors }: ServerCopy,
): Promise<string[]> {
  if (ids.length === 0) return [];
  const namesIn = (items: { name: string }[]) => new Set(items.map(({ name }) => name));
  const [env, secrets] = [namesIn(await client.list("GET /api/env")), namesIn(await client.list("GET /api/secrets"))];
  return ids.flatMap((id) => {
    const file = folder.contents.pipelines.get(id) as PipelineFile;
    const faults = [
      ...envReadBy(file, NODE_DEFINITIONS)
        .filter((name) => !env.has(name))
        .map((name) => `the environment value "${name}" is not set. Use \`signalbox env set\`. [unknown-env]`),
      ...secretsReadBy(file.nodes, NODE_DEFINITIONS)
        .filter((name) => !secrets.has(name))
        .map((name) => `the secret "${name}" is not set. Use \`signalbox secret set\`. [unknown-secret]`),
      ...connectorsUsedBy(file)
        .filter((name) => !connectors.has(name) && !folder.contents.connectors.has(name))
        .map((name) => `there is no connector "${name}". Put ${name}.openapi.json beside it. [unknown-connector]`),
    ];
    return faults.map((fault) => `${folder.pathOf(id)}: ${fault}`);
  });
}
