import { ApiError } from "@signalbox/client";
import { pipelineCalls } from "@signalbox/nodes";
import { useQuery } from "@tanstack/react-query";
import { useId, useState } from "react";
import { api } from "../../api/client.ts";
import { pipelinesQuery } from "../../api/queries.ts";
import { registry } from "../../graph/registry.ts";
import { useFile } from "../draft/hooks.ts";
import { useSession } from "../saving/session.ts";

export type Together = ReturnType<typeof useTogether>;

/** Publishing the open draft with those that the user adds to it, and what the server says of that beforehand. */
export function useTogether() {
  const { pipeline, autosave } = useSession();
  const file = useFile();
  const [ticked, setTicked] = useState<ReadonlyMap<string, boolean>>(new Map());
  const all = useQuery({ ...pipelinesQuery, staleTime: 0 }).data ?? [];
  const drafts = all.filter(
    ({ id, unpublishedChanges, archived }) => unpublishedChanges && !archived && id !== pipeline.id,
  );
  const chosen = drafts.filter(({ id }) => ticked.get(id));
  const revisions = Object.fromEntries(chosen.map(({ id, revision }) => [id, revision]));

  async function send(query: { dryRun?: boolean; force?: boolean }) {
    const revision = await autosave.flush();
    if (revision === undefined)
      throw new Error("The draft is not saved yet, so it cannot be published. Close this to see why.");
    const pipelines = [pipeline.id, ...chosen.map(({ id }) => id)];
    const body = { pipelines, revisions: { ...revisions, [pipeline.id]: revision } };
    return api.request("POST /api/publish", { query, body });
  }

  // A fix button can change the file while the dialog is open.
  const [checked, setChecked] = useState({ file, edits: 0 });
  if (checked.file !== file) setChecked({ file, edits: checked.edits + 1 });
  const check = useQuery({
    queryKey: ["publish check", useId(), checked.edits, revisions],
    queryFn: () => send({ dryRun: true }),
    gcTime: 0,
  });
  const breaks = (!check.error && check.data?.breaks) || [];
  const problems = check.error instanceof ApiError ? check.error.problems : [];
  const concerned = new Set([
    ...ticked.keys(),
    ...[...breaks, ...pipelineCalls(file, registry)].map((one) => one.pipeline),
  ]);
  return {
    breaks,
    problems,
    chosen,
    /** The drafts that could mend what breaks, or that this one calls. */
    related: drafts.filter(({ id }) => concerned.has(id)),
    choose: (id: string, isChosen: boolean) => setTicked(new Map(ticked).set(id, isChosen)),
    checkAgain: () => check.refetch(),
    /** It is forced only once the user has seen what breaks. */
    publish: () => send({ force: breaks.length > 0 }),
  };
}
