import type { Actor } from "@signalbox/model";
import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { runQuery, usePipelineNames } from "../api/queries.ts";
import { RunStatus } from "../ui/run-status.tsx";
import { ShowMore } from "../ui/show-more.tsx";
import { describeActor } from "./journal-words.ts";

/** A link to a run that is known only by its id. It names the run's pipeline once that has loaded. */
export function RunLink({ id, withStatus }: { id: string; withStatus?: boolean }) {
  const run = useQuery(runQuery(id)).data;
  const nameOf = usePipelineNames();
  const key = run?.key ?? run?.waitKey;
  const link = (
    <Link to="/runs/$id" params={{ id }} title={id} className="link truncate">
      {run ? nameOf(run.pipeline) + (key ? ` · ${key}` : "") : id}
    </Link>
  );
  if (!withStatus) return link;
  return (
    <span className="flex min-w-0 items-center justify-between gap-2">
      {link}
      {run && <RunStatus status={run.status} />}
    </span>
  );
}

export function RunLinks({ ids }: { ids: readonly string[] }) {
  return (
    <div className="flex flex-col gap-1.5">
      <ShowMore items={ids}>{(id) => <RunLink key={id} id={id} withStatus />}</ShowMore>
    </div>
  );
}

export const ActorName = ({ actor }: { actor: Actor }) =>
  actor.kind === "run" && actor.name ? <RunLink id={actor.name} /> : describeActor(actor);
