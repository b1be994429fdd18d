import { ApiError } from "@signalbox/client";
import type { Declarations, JsonObject, ModelDeclaration, PipelineFile, SignalDeclaration } from "@signalbox/model";
import { connect, findServer } from "../connection.ts";
import { EXIT, exitStatusOf, Failure } from "../failure.ts";
import { forEachAtOnce } from "./at-once.ts";
import { type Comparison, compare } from "./comparison.ts";
import { KINDS, label, overlaid, samePipeline } from "./contents.ts";
import { Folder, PIPELINE_SUFFIX } from "./folder.ts";
import { LastSync } from "./last-sync.ts";
import type { SyncOptions } from "./options.ts";
import * as checks from "./push-checks.ts";
import { changes, report, type Step } from "./report.ts";
import { ServerCopy } from "./server-copy.ts";

type PushStep = Step & Comparison;

/** Says what the server holds that the push would destroy. */
function lossOf({ kind, name, here, there, same, changedThere }: Comparison, server: ServerCopy): string | undefined {
  if (same || !there || changedThere === false) return undefined;
  if (changedThere) return "changed on the server since this folder was last pushed or pulled";
  // With nothing to go by, as in a fresh clone, only what exists nowhere else is protected.
  if (kind === "pipelines" && server.states.get(name)?.unpublishedChanges)
    return "its draft on the server was never published";
  const names = (tests: unknown) => (kind === "scenarios" ? (tests as JsonObject[]).map((test) => test.name) : []);
  return names(there).every((test) => names(here).includes(test))
    ? undefined
    : "the server has some that the file lacks";
}

async function planPublishing(step: PushStep, server: ServerCopy, declarations: Declarations): Promise<void> {
  const state = server.states.get(step.name);
  // Publishing would switch its triggers back on.
  if (state?.archived) step.note = "archived, so not published";
  else {
    const published = await server.publishedFile(step.name);
    if (!published || !samePipeline(published, step.here as PipelineFile, declarations)) {
      step.version = (state?.version ?? 0) + 1;
    }
  }
}

/** Each write names the revision that was read, so an edit that comes in between is refused too. */
async function save(
  { kind, name, here }: PushStep,
  { client, states, scenarioRevisions }: ServerCopy,
  revisions: Map<string, number>,
) {
  const params = { name };
  if (kind === "models") await client.request("PUT /api/models/:name", { params, body: here as ModelDeclaration });
  else if (kind === "signals")
    await client.request("PUT /api/signals/:name", { params, body: here as SignalDeclaration });
  else if (kind === "pipelines") {
    const { revision } = await client.saveDraft(name, here as PipelineFile, states.get(name)?.revision ?? 0);
    revisions.set(name, revision);
  } else {
    await client.request("PUT /api/pipelines/:id/scenarios", {
      params: { id: name },
      headers: { "if-match": `"${scenarioRevisions.get(name) ?? 0}"` },
      body: { scenarios: here as JsonObject[] },
    });
  }
}

/** Everything is saved before anything is published. */
async function carryOut(steps: PushStep[], rounds: string[][], server: ServerCopy, last: LastSync): Promise<void> {
  const revisions = new Map([...server.states].map(([id, { revision }]) => [id, revision]));
  const pipelines = new Map(steps.filter(({ kind }) => kind === "pipelines").map((step) => [step.name, step]));
  const done: string[] = [];
  try {
    for (const kind of KINDS) {
      const ofKind = steps.filter((step) => step.kind === kind);
      await forEachAtOnce(ofKind, async (step) => {
        if (!step.same) {
          await save(step, server, revisions);
          done.push(`saved ${label(step)}`);
        }
        last.agree(step, step.here, step.same ? step.there : step.here);
      });
    }
    for (const round of rounds) {
      await forEachAtOnce(round, async (id) => {
        const { version } = await server.client.publish(id, revisions.get(id));
        (pipelines.get(id) as PushStep).version = version;
        done.push(`published pipeline ${id}`);
      });
    }
  } catch (error) {
    if (!(error instanceof ApiError) || done.length === 0) throw error;
    last.save();
    const lines = ["The push stopped there; push again to finish it. This much was done:", ...done];
    throw new Failure(error.message, lines, exitStatusOf(error));
  }
}

export async function push(paths: string[], options: SyncOptions): Promise<void> {
  const folder = await Folder.read(paths);
  const { contents } = folder;
  if (KINDS.every((kind) => contents[kind].size === 0)) {
    throw new Failure(`${folder.path} has no ID${PIPELINE_SUFFIX}, and no signals or Models.`, folder.notes);
  }
  const last = new LastSync(folder.path, findServer(options).url);
  const server = await ServerCopy.read(
    connect(options),
    ({ id }) => contents.pipelines.has(id) || contents.scenarios.has(id),
  );
  const disagreements = options.publish ? checks.adoptDeclarations(folder, server) : [];
  const declarations = overlaid(server.contents, contents);

  const steps = compare(contents, server.contents, declarations, last)
    .filter(({ here }) => here)
    .map((item): PushStep => ({ ...item, action: item.same ? "unchanged" : item.there ? "update" : "create" }));
  const pipelines = steps.filter(({ kind }) => kind === "pipelines");
  await forEachAtOnce(options.publish ? pipelines : [], (step) => planPublishing(step, server, declarations));
  const toPublish = pipelines.filter(({ version }) => version).map(({ name }) => name);
  const draftsOnly = pipelines.filter((step) => changes(step) && !step.version).map(({ name }) => name);
  const { rounds, faults: takenPaths } = await checks.publishingRounds(folder, server, toPublish);

  const faults = [
    ...disagreements,
    ...checks.declarationFaults(folder, declarations),
    ...checks.orphanedTests(folder, server),
    ...checks.pipelineProblems(folder, toPublish, declarations),
    ...takenPaths,
  ];
  if (faults.length > 0) throw new Failure("Nothing was pushed, because of these problems:", faults);
  const losses = steps.flatMap((step) => {
    const loss = lossOf(step, server);
    return loss ? `${label(step)}: ${loss}` : [];
  });
  if (losses.length > 0 && !options.force) {
    const advice = "Run `signalbox pull` to take the server's changes, or push with --force to overwrite them.";
    throw new Failure("Nothing was pushed, because it would overwrite changes:", [...losses, advice], EXIT.conflict);
  }

  const notes = [
    ...folder.notes,
    ...checks.ignoredCopies(folder, declarations),
    ...checks.pipelineProblems(folder, draftsOnly, declarations),
  ];
  if (!options.dryRun) {
    await carryOut(steps, rounds, server, last);
    notes.push(...last.save());
  }
  report(steps, notes, options);
}
