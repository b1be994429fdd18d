import type { RetryPlan as Plan } from "@signalbox/model/api";
import { Link } from "@tanstack/react-router";
import { usePipelineNames } from "../api/queries.ts";
import { Callout } from "../ui/callout.tsx";
import { formatCount, plural } from "../ui/format.ts";
import { ShowMore } from "../ui/show-more.tsx";
import { Checkbox } from "../ui/toggle.tsx";

const STEP_WORDS = {
  same: [
    "is sent again under the same idempotency key.",
    "An earlier try may have taken effect. A receiver that honours the key acts only once.",
  ],
  new: ["is sent under a new idempotency key.", "No earlier try took effect."],
  keyless: [
    "stopped at a call of an MCP server's tool.",
    "That call may have taken effect, and has no idempotency key. Find out before you send it again.",
  ],
  none: ["runs again."],
};
const CHILD_WORDS = {
  retry: ["Resumes", "at the node that failed"],
  keep: ["Keeps", "that did not fail"],
  anew: ["Starts anew", "from the beginning"],
} as const;

export const needsRestart = ({ steps, ended }: Plan): boolean =>
  ended.length > 0 || steps.some(({ key }) => key === "keyless");

interface RetryPlanProps {
  plan: Plan;
  restart: boolean;
  onRestartChange: (restart: boolean) => void;
}

/** What a retry will send again, and the choice about children that cannot go on. */
export function RetryPlan({ plan, restart, onRestartChange }: RetryPlanProps) {
  const { steps, children, ended, complete } = plan;
  const nameOf = usePipelineNames();
  const fates = (["retry", "keep", "anew"] as const).filter((fate) => children[fate] > 0);
  return (
    <>
      <ul
        aria-label="What the retry does"
        className="wrap-anywhere divide-y rounded-md border *:px-3 *:py-2 empty:hidden"
      >
        {steps.map(({ pipeline, node, label, key, count }) => {
          const [does, why] = STEP_WORDS[key ?? "none"];
          return (
            <li key={JSON.stringify([pipeline, node, label, key])}>
              <b className="font-medium">{label ?? node}</b> in {nameOf(pipeline)}
              {count > 1 && ` (${formatCount(count)} times)`} {does}
              {why && <p className="text-muted text-xs">{why}</p>}
            </li>
          );
        })}
        {fates.map((fate) => (
          <li key={fate}>
            {CHILD_WORDS[fate][0]} <b className="font-medium">{plural(children[fate], "child run")}</b>{" "}
            {CHILD_WORDS[fate][1]}.
          </li>
        ))}
        {!complete && <li className="text-muted">There is more than is listed here. The same rules hold for it.</li>}
      </ul>
      {(restart || needsRestart(plan)) && (
        <Callout tone="warning">
          {ended.length > 0 && (
            <p>{plural(ended.length, "child run")} cannot go on, and may have had effects already:</p>
          )}
          <div className="my-1.5 flex flex-col items-start empty:hidden">
            <ShowMore items={ended}>
              {(id) => (
                <Link key={id} to="/runs/$id" params={{ id }} target="_blank" className="link font-mono text-xs">
                  {id}
                </Link>
              )}
            </ShowMore>
          </div>
          <Checkbox
            label="Start anew, though that may repeat what was done"
            checked={restart}
            onCheckedChange={onRestartChange}
          />
        </Callout>
      )}
    </>
  );
}
