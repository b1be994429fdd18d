import { existsSync, mkdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { type Declarations, isSameJson, type PipelineFile } from "@signalbox/model";
import { writePipelineFile } from "@signalbox/model/file";
import { NODE_DEFINITIONS, withDeclarations } from "@signalbox/nodes";
import { SCENARIO_SUFFIX, type Scenario, writeScenarioFile } from "@signalbox/rehearsal/scenario-file";
import { connect, findServer } from "../connection.ts";
import { EXIT, Failure } from "../failure.ts";
import { type Comparison, compare } from "./comparison.ts";
import { connectorFileName } from "./connector-files.ts";
import { label, noContents, overlaid } from "./contents.ts";
import { DECLARATION_FILES, Folder } from "./folder.ts";
import { LastSync } from "./last-sync.ts";
import type { SyncOptions } from "./options.ts";
import { replaceFile } from "./replace-file.ts";
import { changes, report, type Step } from "./report.ts";
import { ServerCopy } from "./server-copy.ts";

type PullStep = Step & Comparison;

/** With room for the longest suffix, within the 255 bytes that file systems allow. */
const LONGEST_ID = 240;

function refuseUnfitIds(kind: string, ids: Iterable<string>): void {
  const seen = new Map<string, string>();
  for (const id of ids) {
    const twin = seen.get(id.toLowerCase()) ?? id;
    if (twin !== id) throw new Failure(`The ${kind} "${twin}" and "${id}" would be one file on macOS and Windows.`);
    if (id.length > LONGEST_ID) throw new Failure(`The id of the pipeline "${id}" is too long for a file's name.`);
    seen.set(id.toLowerCase(), id);
  }
}

function stepFor(item: Comparison, force: boolean | undefined): PullStep {
  if (item.same) return { ...item, action: "unchanged" };
  if (!item.there) return { ...item, action: "keep", note: "not on the server, or archived" };
  if (!item.here) return { ...item, action: "create" };
  if (item.changedThere === false && !force) return { ...item, action: "keep", note: "changed here, and not pushed" };
  return { ...item, action: "update" };
}

/** Gives a pipeline the copies of its signals and Models that make its file stand alone. */
function refreshCopies(step: PullStep, { contents }: Folder, declarations: Declarations): void {
  const here = step.here as PipelineFile | undefined;
  const file = withDeclarations((changes(step) ? step.there : here) as PipelineFile, declarations, NODE_DEFINITIONS);
  if (here?.$schema) file.$schema = here.$schema;
  if (here && step.same) {
    if (isSameJson(withDeclarations(here, { signals: new Map(), models: new Map() }, NODE_DEFINITIONS), file))
      return void contents.pipelines.set(step.name, here);
    Object.assign(step, { action: "update", note: "only its copies of signals and Models" });
  }
  // As a later reading of the file will give it.
  contents.pipelines.set(step.name, JSON.parse(writePipelineFile(file)));
}

async function scenarioText(id: string, folder: Folder): Promise<string | undefined> {
  const { pipelines, scenarios } = folder.contents;
  if (!scenarios.get(id)?.length) return undefined;
  const { filesInPlay } = await import("@signalbox/rehearsal");
  const reached = filesInPlay({
    id,
    file: pipelines.get(id) as PipelineFile,
    others: pipelines,
    registry: NODE_DEFINITIONS,
  });
  const [pipeline = "", ...others] = [...reached.keys()].map((other) => basename(folder.pathOf(other)));
  const before = folder.scenarioFiles.get(id);
  const paths = [...new Set([...(before?.with ?? []), ...others.sort()])];
  return writeScenarioFile({
    $schema: before?.$schema,
    format: 1,
    pipeline,
    with: paths.length > 0 ? paths : undefined,
    scenarios: scenarios.get(id) as Scenario[],
  });
}

/** By path, the new text of each file that changes; undefined removes it. */
async function filesToWrite(
  steps: PullStep[],
  folder: Folder,
  server: ServerCopy,
): Promise<Map<string, string | undefined>> {
  const files = new Map<string, string | undefined>();
  const { contents, path } = folder;
  for (const { kind, name } of steps.filter(changes)) {
    if (kind === "pipelines")
      files.set(folder.pathOf(name), writePipelineFile(contents[kind].get(name) as PipelineFile));
    else if (kind === "scenarios") files.set(join(path, name + SCENARIO_SUFFIX), await scenarioText(name, folder));
    else if (kind === "connectors") {
      const [before, format = "json"] = [folder.connectorFiles.get(name), server.connectors.get(name)?.format];
      const after = before?.endsWith(".yml") && format === "yaml" ? before : connectorFileName(name, format);
      if (before) files.set(join(path, before), undefined);
      files.set(
        join(path, after),
        await server.client.request("GET /api/connectors/:name/document", { params: { name } }),
      );
    } else if (!files.has(join(path, DECLARATION_FILES[kind]))) {
      const sorted = [...contents[kind].keys()].sort().map((declared) => [declared, contents[kind].get(declared)]);
      files.set(join(path, DECLARATION_FILES[kind]), `${JSON.stringify(Object.fromEntries(sorted), null, 2)}\n`);
    }
  }
  return files;
}

export async function pull(path: string, options: SyncOptions): Promise<void> {
  const folder = existsSync(path) ? await Folder.read([path]) : Folder.empty(path);
  if (folder.path !== path) throw new Failure(`${path} is a file. Give the folder to pull into.`);
  const { contents } = folder;
  const last = new LastSync(path, findServer(options).url);
  const server = await ServerCopy.read(connect(options), ({ archived }) => !archived);
  for (const kind of ["pipelines", "connectors"] as const)
    refuseUnfitIds(kind, [...server.contents[kind].keys(), ...contents[kind].keys()]);

  const steps = compare(contents, server.contents, overlaid(contents, server.contents), last)
    // A list of tests that was emptied needs no file.
    .filter(({ here, there }) => here || !isSameJson(there, []))
    .map((item) => stepFor(item, options.force));
  const losses = steps.filter(({ action, changedHere }) => action === "update" && changedHere !== false);
  if (losses.length > 0 && !options.force) {
    const lines = losses.map(
      (step) =>
        `${label(step)}: ${step.changedHere ? "changed both here and on the server" : "not the same here as on the server"}`,
    );
    const advice = "Commit your files, pull with --force to overwrite them, and merge what git then shows.";
    throw new Failure("Nothing was pulled, because it would overwrite changes:", [...lines, advice], EXIT.conflict);
  }

  let declarations: Declarations | undefined;
  for (const step of steps) {
    if (step.action === "keep") continue;
    const held: Map<string, object> = contents[step.kind];
    if (step.kind === "pipelines") {
      // By the first pipeline, the folder has all its signals and Models.
      declarations ??= overlaid(noContents(), contents);
      refreshCopies(step, folder, declarations);
    } else held.set(step.name, step.there as object);
    last.agree(step, held.get(step.name), step.there);
  }
  const files = await filesToWrite(steps, folder, server);
  if (options.dryRun) return report(steps, folder.notes, options);
  mkdirSync(path, { recursive: true });
  for (const [file, text] of files) {
    if (text === undefined) rmSync(file);
    else replaceFile(file, text);
  }
  report(steps, [...folder.notes, ...last.save()], options);
}
