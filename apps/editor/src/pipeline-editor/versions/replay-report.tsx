import { describeReplay, type Parting, partingsByNode } from "@signalbox/model/api";
import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { api } from "../../api/client.ts";
import { runQuery } from "../../api/queries.ts";
import { Callout } from "../../ui/callout.tsx";
import { formatDateTime, messageOf, plural } from "../../ui/format.ts";
import { ShowMore } from "../../ui/show-more.tsx";
import { useFile } from "../draft/hooks.ts";
import { useSession } from "../saving/session.ts";

/** In a new tab, so that the dialog is still there to come back to. */
function RunAt({ runId, seq, reason }: { runId: string; seq?: number; reason?: string }) {
  const run = useQuery(runQuery(runId)).data;
  return (
    <p className="wrap-anywhere flex gap-x-3 max-sm:flex-col">
      <Link
        to="/runs/$id"
        params={{ id: runId }}
        search={{ step: seq?.toString() }}
        target="_blank"
        className="link shrink-0 truncate sm:w-44"
      >
        {run ? (run.key ?? run.waitKey ?? formatDateTime(run.startedAt)) : runId}
      </Link>
      <span className="min-w-0 text-muted">{reason}</span>
    </p>
  );
}

function Group({ title, runs }: { title: string; runs: Parameters<typeof RunAt>[0][] }) {
  return (
    <section aria-label={title} className="flex flex-col gap-1">
      <h3 className="font-medium">
        {title} <span className="font-normal text-muted">· {plural(runs.length, "run")}</span>
      </h3>
      <ShowMore items={runs} first={3}>
        {(run) => <RunAt key={run.runId} {...run} />}
      </ShowMore>
    </section>
  );
}

const groupsOf = (heading: string, partings: Parting[]) =>
  partingsByNode(partings).map((runs) => (
    <Group key={runs[0].node} title={`${heading} ${runs[0].label}`} runs={runs} />
  ));

/** What the draft would have done to the newest ended runs. It informs, and never stops it from being published. */
export function ReplayReport() {
  const { id } = useSession().pipeline;
  const draft = useFile();
  const { data, error } = useQuery({
    queryKey: ["replay", id, draft],
    queryFn: ({ signal }) => api.request("POST /api/pipelines/:id/replay", { params: { id }, body: { draft }, signal }),
    gcTime: 0,
  });
  if (error) return <Callout tone="warning">Recent runs could not be replayed. {messageOf(error)}</Callout>;
  if (!data) return <Callout>Replaying recent runs…</Callout>;
  const { same, different, unknownRuns, otherOutput } = data;
  const isAllSame = different.length + unknownRuns.length + otherOutput.length === 0;
  if (isAllSame && same === 0) return null;
  const summary = `Recent runs, replayed on this draft: ${describeReplay(data)}`;
  if (isAllSame) return <Callout tone="success">{summary}</Callout>;
  return (
    <Callout tone={different.length > 0 ? "warning" : "neutral"}>
      <p aria-live="polite" className="font-medium">
        {summary}
      </p>
      <div className="mt-2 flex max-h-48 flex-col gap-3 overflow-y-auto">
        {groupsOf("Turn at", different)}
        {groupsOf("Not known from", unknownRuns)}
        {otherOutput.length > 0 && (
          <Group title="The same way, with another output" runs={otherOutput.map((runId) => ({ runId }))} />
        )}
      </div>
    </Callout>
  );
}
