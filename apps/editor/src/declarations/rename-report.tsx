import type { Rename, RenameReport } from "@signalbox/model/api";
import { usePipelineNames } from "../api/queries.ts";
import { Callout } from "../ui/callout.tsx";
import { plural } from "../ui/format.ts";

const LIST = "wrap-anywhere mt-1 flex flex-col gap-1";

function StillUsed({ rename, users }: { rename: Rename; users: RenameReport["stillUsedBy"] }) {
  const nameOf = usePipelineNames();
  const isField = rename.kind === "field";
  return (
    <Callout tone={isField ? "warning" : "info"}>
      {isField
        ? `These versions go on using “${rename.from}”, while forms and a strict signal ask for “${rename.to}” at once:`
        : `${rename.from} stays declared, because these versions use it. Delete it once none does.`}
      <ul className={LIST}>
        {users.map(({ pipeline, version, liveRuns }) => (
          <li key={`${pipeline} ${version}`}>
            <strong className="font-medium">{nameOf(pipeline)}</strong>, version {version}
            {liveRuns > 0 && `, with ${plural(liveRuns, "live run")}`}
          </li>
        ))}
      </ul>
    </Callout>
  );
}

/** What a rename will touch, and what is left to do after it. */
export function RenameReportView({ rename, report }: { rename: Rename; report: RenameReport }) {
  const nameOf = usePipelineNames();
  const { pipelines, toCheck, stillUsedBy, publishTogether } = report;
  return (
    <>
      {pipelines.length > 0 && (
        <ul aria-label="What changes" className="wrap-anywhere divide-y rounded-lg border">
          {pipelines.map(({ id, name, nodes, tests }) => (
            <li key={id} className="flex flex-wrap items-baseline justify-between gap-x-4 px-3 py-2">
              <span className="font-medium">{name || id}</span>
              <span className="text-muted text-xs">
                {[...nodes, ...(tests.length > 0 ? [plural(tests.length, "test")] : [])].join(", ")}
              </span>
            </li>
          ))}
        </ul>
      )}
      {toCheck.length > 0 && (
        <Callout tone="warning">
          Check these yourself, as they cannot be rewritten:
          <ul className={LIST}>
            {toCheck.map(({ pipeline, node, message }) => (
              <li key={`${pipeline} ${node} ${message}`}>
                <strong className="font-medium">{`${nameOf(pipeline)} › ${node}`}</strong>: {message}
              </li>
            ))}
          </ul>
        </Callout>
      )}
      {stillUsedBy.length > 0 && <StillUsed rename={rename} users={stillUsedBy} />}
      {publishTogether.length > 0 && (
        <p className="wrap-anywhere text-muted">
          No published version changes. Afterwards, publish{" "}
          {new Intl.ListFormat("en").format(publishTogether.map(nameOf))}
          {publishTogether.length > 1 && " together"}.
        </p>
      )}
    </>
  );
}
