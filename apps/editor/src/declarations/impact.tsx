import type { Declarations, PipelineFile, Problem } from "@signalbox/model";
import type { Break } from "@signalbox/model/api";
import { breakage, signalUses } from "@signalbox/nodes";
import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { useEffect, useMemo, useState } from "react";
import { api } from "../api/client.ts";
import { useDeclarations } from "../api/queries.ts";
import { registry } from "../graph/registry.ts";
import { Badge } from "../ui/badge.tsx";
import { formatCount, messageOf, plural } from "../ui/format.ts";
import { groupBy } from "../ui/group-by.ts";
import { BreakLine, useBreaks } from "./breaks.tsx";
import { type DeclarationChange, type Use, useUses } from "./queries.ts";

/** A check holds the page for no longer than this at a time. */
const SLICE_MS = 10;

/** One request at a time, so that hundreds of drafts crowd out nothing else. */
const draftsQuery = (ids: string[]) => ({
  queryKey: ["drafts", ids],
  gcTime: 0,
  async queryFn({ signal }: { signal: AbortSignal }) {
    const drafts = new Map<string, PipelineFile>();
    for (const id of ids)
      drafts.set(id, (await api.request("GET /api/pipelines/:id", { params: { id }, signal })).draft);
    return drafts;
  },
});

function withEntry<Value>(map: ReadonlyMap<string, Value>, name: string, value: Value | undefined) {
  const changed = new Map(map);
  if (value) changed.set(name, value);
  else changed.delete(name);
  return changed;
}

const withChange = (before: Declarations, change: DeclarationChange): Declarations =>
  change.kind === "signal"
    ? { ...before, signals: withEntry(before.signals, change.name, change.declaration) }
    : { ...before, models: withEntry(before.models, change.name, change.declaration) };

/** What the change would break in each draft, once all are checked. */
function useBreakage(drafts: Map<string, PipelineFile> | undefined, change: DeclarationChange) {
  const declarations = useDeclarations();
  const [broken, setBroken] = useState<Map<string, Problem[]>>();
  const changeText = JSON.stringify(change);
  useEffect(() => {
    if (!drafts || !declarations) return;
    const [left, found] = [[...drafts], new Map<string, Problem[]>()];
    const after = withChange(declarations, JSON.parse(changeText));
    const checkSome = () => {
      const until = performance.now() + SLICE_MS;
      for (let next = left.pop(); next; next = performance.now() < until ? left.pop() : undefined) {
        const problems = breakage(next[1], declarations, after, registry);
        if (problems.length > 0) found.set(next[0], problems);
      }
      if (left.length > 0) timer = setTimeout(checkSome);
      else setBroken(found);
    };
    let timer = setTimeout(checkSome);
    return () => clearTimeout(timer);
  }, [drafts, declarations, changeText]);
  return broken;
}

/** The pipeline in the editor. The server's draft of it may lag behind. */
interface OpenPipeline {
  id: string;
  file: PipelineFile;
}

const usesIn = ({ id, file }: OpenPipeline, name: string): Use[] =>
  signalUses(file, registry).flatMap(({ signal, node }) =>
    signal === name ? { pipeline: id, pipelineName: file.name, node } : [],
  );

/** The pipelines that a change reaches, and what it would break in each. Those that would break come first. */
export function Impact({ change, open }: { change: DeclarationChange; open?: OpenPipeline }) {
  const others = useUses(change).filter(({ pipeline }) => pipeline !== open?.id);
  const inUse = useBreaks(change);
  const breaks = groupBy(inUse.breaks ?? [], ({ pipeline }) => pipeline);
  const uses = groupBy([...(open ? usesIn(open, change.name) : []), ...others], ({ pipeline }) => pipeline);
  // An older version may use what neither the draft nor the published one does.
  const pipelines = [...new Set([...uses.keys(), ...breaks.keys()])];
  const drafts = useQuery(draftsQuery([...new Set(others.map(({ pipeline }) => pipeline))]));
  const files = useMemo(
    () => (drafts.data && open ? new Map(drafts.data).set(open.id, open.file) : drafts.data),
    [drafts.data, open],
  );
  const inDrafts = useBreakage(files, change);
  if (pipelines.length === 0) return null;
  const broken = inDrafts && inUse.breaks && new Set([...inDrafts.keys(), ...breaks.keys()]);
  const error = drafts.error ?? inUse.error;
  const progress = error ? `Not checked: ${messageOf(error)}` : "Checking…";
  return (
    <section aria-label="Affected pipelines" className="flex flex-col gap-1.5 text-xs">
      <div className="flex flex-wrap justify-between gap-x-3">
        <h3 className="font-medium">This affects {plural(pipelines.length, "pipeline")}</h3>
        <p className={broken?.size ? "text-danger" : "text-faint"}>
          {broken ? `${broken.size > 0 ? formatCount(broken.size) : "None"} would break` : progress}
        </p>
      </div>
      <ul className="flex max-h-48 flex-col divide-y overflow-y-auto rounded-md border bg-surface">
        {pipelines
          .toSorted((one, other) => Number(broken?.has(other)) - Number(broken?.has(one)))
          .map((id) => (
            <Affected key={id} id={id} uses={uses.get(id)} inDraft={inDrafts?.get(id)} breaks={breaks.get(id)} />
          ))}
      </ul>
    </section>
  );
}

interface AffectedProps {
  id: string;
  uses?: Use[];
  inDraft?: Problem[];
  breaks?: Break[];
}

function Affected({ id, uses = [], inDraft = [], breaks = [] }: AffectedProps) {
  const problems = inDraft.filter(
    (one) => !breaks.some(({ node, message }) => node === one.node && message === one.message),
  );
  return (
    <li className="flex flex-col gap-1 px-2.5 py-1.5">
      <div className="flex items-center gap-2">
        <Link
          to="/pipelines/$id"
          params={{ id }}
          search={{ node: uses[0]?.node }}
          target="_blank"
          className="link truncate text-sm"
        >
          {uses[0]?.pipelineName || id}
        </Link>
        <span className="flex-1 truncate text-faint">{[...new Set(uses.map(({ node }) => node))].join(", ")}</span>
        {uses.length > 0 && uses.every(({ draft }) => draft) && <Badge>Draft</Badge>}
      </div>
      {breaks.map((one) => (
        <BreakLine key={JSON.stringify(one)} of={one} />
      ))}
      {problems.map(({ node, field, message }) => (
        <p key={`${node} ${field} ${message}`} className="wrap-anywhere text-danger">
          Would break {node}: {message}
        </p>
      ))}
    </li>
  );
}
