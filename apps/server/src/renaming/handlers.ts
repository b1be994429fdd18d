import type { Catalog, PendingAct } from "@signalbox/engine";
import { Fault, isSameJson, type PipelineFile } from "@signalbox/model";
import type { Checked, Rename, RenameReport } from "@signalbox/model/api";
import { NODE_DEFINITIONS, planRename, type RenamePlan, signalUses } from "@signalbox/nodes";
import { withRenameInTest } from "@signalbox/rehearsal/renaming";
import { type DocumentWrite, isStale, toStoredWrite } from "../documents.ts";
import type { Handlers } from "../http/handler.ts";
import { expectedRevision } from "../http/headers.ts";
import { draftWrites, readDraft, scenariosId, staleDraft, summaryOf } from "../pipelines/drafts.ts";
import type { Services } from "../services.ts";
import { pipelinesInReach } from "./drafts-in-rename.ts";
import { versionsStillUsing } from "./old-name-users.ts";

type Request = Checked<"POST /api/rename", "body">;

/** A rename that meets somebody's save is worked out again on top of it, this many times. */
const TRIES = 5;

function usersOfOldName(services: Services, catalog: Catalog, rename: Rename, plan: RenamePlan) {
  if ("pipeline" in rename) return [];
  return versionsStillUsing(services, catalog, (id, file) => {
    // Whoever answers or sends a signal goes by its declaration, whether or not the file spells the field out.
    if (rename.kind === "field") return signalUses(file, NODE_DEFINITIONS).some((use) => use.signal === rename.signal);
    return !isSameJson(plan.follow(id, file).file.nodes, file.nodes);
  });
}

function refuseFieldInUse({ rename, force, dryRun }: Request, users: RenameReport["stillUsedBy"]): void {
  if (rename.kind !== "field" || force || dryRun || users.length === 0) return;
  const problems = users.map(({ pipeline, version }) => ({
    pipeline,
    node: null,
    code: "undeclared-field",
    message: `Version ${version} of "${pipeline}" knows the field as "${rename.from}".`,
  }));
  const detail = `Versions that are published or have live runs use ${rename.signal}, and would still go by "${rename.from}".`;
  throw new Fault("breaks-others", detail, 422, { problems });
}

async function followInDrafts(services: Services, rename: Rename, plan: RenamePlan, home: PipelineFile | undefined) {
  const writes: DocumentWrite[] = [];
  const toCheck: RenameReport["toCheck"] = [];
  const pipelines: (RenameReport["pipelines"][number] & { isRewritten: boolean })[] = [];
  for await (const { id, file, revision, tests, testsRevision } of pipelinesInReach(services.documents, rename)) {
    const followed = plan.follow(id, file);
    toCheck.push(...followed.toCheck.map((note) => ({ pipeline: id, ...note })));
    const context = { rename, home, tested: { id, file }, places: followed.places };
    const renamedTests = tests.map((test) => withRenameInTest(test, context, NODE_DEFINITIONS));
    const changedTests = renamedTests.filter((test, index) => !isSameJson(test, tests[index])).map(({ name }) => name);
    const nodes = followed.file.nodes.filter((node, index) => node !== file.nodes[index]).map((node) => node.id);
    const isRewritten = !isSameJson(followed.file, file);
    if (isRewritten) writes.push(...draftWrites(summaryOf(id, followed.file), followed.file, revision));
    if (changedTests.length > 0) writes.push({ id: scenariosId(id), value: renamedTests, ifRevision: testsRevision });
    if (isRewritten || changedTests.length > 0)
      pipelines.push({ id, name: file.name, nodes, tests: changedTests, revision, isRewritten });
  }
  return { writes, toCheck, pipelines };
}

async function renameOnce(services: Services, request: Request, ifRevision?: number): Promise<RenameReport> {
  const { engine, documents } = services;
  const { rename, dryRun, keepOld } = request;
  const catalog = await engine.catalog();
  const basedOn = catalog.revision;
  const home = "pipeline" in rename ? await readDraft(documents, rename.pipeline) : undefined;
  if (home && (ifRevision ?? home.revision) !== home.revision) throw staleDraft(home.summary.id);
  const plan = planRename(rename, home?.file, catalog, NODE_DEFINITIONS);
  const stillUsedBy = await usersOfOldName(services, catalog, rename, plan);
  refuseFieldInUse(request, stillUsedBy);
  const { writes, toCheck, pipelines } = await followInDrafts(services, rename, plan, home?.file);
  // The plan was made from the draft as it was first read.
  if (home && pipelines.find(({ id }) => id === home.summary.id)?.revision !== home.revision)
    throw staleDraft(home.summary.id);

  if (!dryRun && home) await documents.write(writes);
  else if (!dryRun) {
    const dropped = (kind: Rename["kind"]): [string, null][] =>
      rename.kind === kind && !keepOld && stillUsedBy.length === 0 ? [[rename.from, null]] : [];
    const change = {
      signals: new Map([...(plan.signals ?? []), ...dropped("signal")]),
      models: new Map([...(plan.models ?? []), ...dropped("model")]),
    };
    const check = ({ revision }: Catalog) => {
      if (revision !== basedOn) throw new Fault("stale", "Something was published meanwhile. Try again.", 412);
    };
    await engine.applyChange(change, { documents: writes.map(toStoredWrite), check });
  }
  const isLive = (id: string) => catalog.pipelines.get(id)?.version && !catalog.pipelines.get(id)?.archived;
  return {
    pipelines: pipelines.map(({ isRewritten, revision, ...pipeline }) => ({
      ...pipeline,
      revision: isRewritten && !dryRun ? revision + 1 : revision,
    })),
    publishTogether: pipelines.filter(({ id, nodes }) => nodes.length > 0 && isLive(id)).map(({ id }) => id),
    toCheck,
    stillUsedBy,
  };
}

export const renamingHandlers = (services: Services) =>
  ({
    "POST /api/rename": async ({ body, header, actor }) => {
      // Only a write takes this along, so a dry run leaves no entry.
      const act: PendingAct = { by: actor, action: "rename", target: body.rename.from, details: body.rename };
      const { engine, documents } = services;
      const audited = { ...services, engine: engine.recording(act), documents: documents.recording(act) };
      for (let tried = 1; ; tried++) {
        try {
          return await renameOnce(audited, body, expectedRevision(header("if-match")));
        } catch (error) {
          if (!isStale(error) || tried === TRIES) throw error;
        }
      }
    },
  }) satisfies Handlers;
