import type { Reply, Run } from "@signalbox/client";
import { counted } from "../../counted.ts";
import { type ConnectionOptions, clientCommand, connect } from "../connection.ts";
import { Failure } from "../failure.ts";
import { examples } from "../help.ts";
import { print, printJson } from "../terminal.ts";
import { toVersion } from "./repair.ts";
import { describeRun } from "./run-words.ts";

const STEP_WORDS = {
  same: "is sent again under the same key",
  new: "is sent under a new key",
  keyless: "stopped at an MCP call that may have taken effect; only --restart sends it again",
  none: "runs again",
};
const CHILD_WORDS = { retry: "resumed", keep: "kept", anew: "started anew" } as const;

function planLines({ steps, children, ended, refused, complete }: Reply<"GET /api/runs/:id/retry-plan">): string[] {
  return [
    ...refused.map(({ detail }) => detail),
    ...steps.map(
      ({ pipeline, node, key, count }) =>
        `${node} in ${pipeline} ${STEP_WORDS[key ?? "none"]}${count > 1 ? `, ${count} times` : ""}`,
    ),
    ...(["retry", "keep", "anew"] as const)
      .filter((fate) => children[fate] > 0)
      .map((fate) => `${counted(children[fate], "child run")} ${CHILD_WORDS[fate]}`),
    ...ended.map((runId) => `the child run ${runId} cannot go on; --restart starts it anew`),
    ...(complete ? [] : ["and more"]),
  ];
}

type RetryOptions = ConnectionOptions & {
  restart?: boolean;
  force?: boolean;
  dryRun?: boolean;
  to?: number | "latest";
};

export const retryCommand = clientCommand("retry")
  .description("resume failed runs, and their failed children, at the nodes that failed")
  .argument("<run...>", "their ids")
  .option("--restart", "start anew a child or an MCP call that cannot go on, though it may repeat what it had done")
  .option("--force", "retry a child whose caller has given up on it")
  .option("--to <version>", "move each to this version first: a number, or latest", toVersion)
  .option("--dry-run", "only say what would be sent again")
  .addHelpText("after", examples('signalbox retry "$run" --dry-run', 'signalbox retry "$run"'))
  .action(async (ids: string[], options: RetryOptions) => {
    if (options.dryRun && options.to)
      throw new Failure("To see what a move would do, use signalbox move --run ID --dry-run.");
    const client = connect(options);
    // One wrong id retries nothing.
    const plans = [];
    const query = { restart: options.restart };
    for (const id of ids) {
      plans.push({ runId: id, ...(await client.request("GET /api/runs/:id/retry-plan", { params: { id }, query })) });
    }
    if (options.dryRun) {
      if (options.json) return printJson(plans);
      for (const plan of plans) {
        print(`Run ${plan.runId}:`);
        for (const line of planLines(plan)) print(`  ${line}`);
      }
      return;
    }
    const runs: Run[] = [];
    for (const [index, { runId, refused }] of plans.entries()) {
      // The retry of a parent that was named before it may have taken it up.
      const isTakenUp = index > 0 && refused.length === 0 && (await client.run(runId)).status !== "failed";
      const run = await (isTakenUp
        ? client.run(runId)
        : client.retry(runId, { restart: options.restart, force: options.force, version: options.to }));
      runs.push(run);
      if (!options.json) print(describeRun(run));
    }
    if (options.json) printJson(runs);
  });
