import type { Run } from "@signalbox/client";
import type { RunFilters } from "@signalbox/model/api";
import { type ConnectionOptions, clientCommand, connect } from "../connection.ts";
import { examples } from "../help.ts";
import { toWholeNumber } from "../options.ts";
import { printJson, printTable, warn } from "../terminal.ts";
import { describeStanding } from "./run-words.ts";

type RunsOptions = ConnectionOptions & RunFilters & { search?: string; limit: number };

const rowOf = (run: Run) => [
  run.runId,
  run.test ? `${run.pipeline} (test)` : run.pipeline,
  run.key ?? run.waitKey ?? "",
  run.startedAt,
  `${run.status} ${describeStanding(run)}`,
];

export const runsCommand = clientCommand("runs")
  .description("list runs, newest first")
  .option("--pipeline <id>", "of this pipeline")
  .option("--status <status>", "with this status, such as waiting or failed")
  .option("--key <key>", "started by this key, or parked on it")
  .option("--search <text>", "with this id, key, tag or value in their metadata")
  .option("--waiting-longer-than <time>", "with a wait that has been open for longer than this, such as 12h or 3d")
  .option("--limit <count>", "at most this many", toWholeNumber, 20)
  .addHelpText(
    "after",
    examples("signalbox runs --status waiting", "signalbox runs --pipeline order-approval --key A-1001 --json"),
  )
  .action(async (options: RunsOptions) => {
    const { pipeline, status, key, search, waitingLongerThan, limit } = options;
    const query = { pipeline, status, key, q: search, waitingLongerThan, limit: Math.min(limit + 1, 1000) };
    const found: Run[] = [];
    for await (const run of connect(options).each("GET /api/runs", { query })) if (found.push(run) > limit) break;
    const runs = found.slice(0, limit);
    if (options.json) printJson(runs);
    else if (runs.length === 0) warn("No runs were found.");
    else printTable([["RUN", "PIPELINE", "KEY", "STARTED", "STATUS"], ...runs.map(rowOf)]);
    if (found.length > limit) warn("There are more runs. Raise --limit to see them.");
  });
