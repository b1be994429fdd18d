import type { JsonObject, MoveTotals } from "@signalbox/model";
import type { Sent } from "@signalbox/model/api";
import { isJsonObject } from "@signalbox/model/json";
import { InvalidArgumentError, Option } from "commander";
import { counted } from "../../counted.ts";
import { type ConnectionOptions, clientCommand, connect } from "../connection.ts";
import { EXIT, Failure } from "../failure.ts";
import { examples } from "../help.ts";
import { jsonOption, readJsonOption } from "../json-option.ts";
import { toWholeNumber } from "../options.ts";
import { print, printJson } from "../terminal.ts";
import { describeRun } from "./run-words.ts";

type MoveRequest = Sent<"POST /api/bulk/move", "body">;

const CHANGE_WORDS = { signal: "another signal", key: "another key", timeout: "another deadline" };

export const toVersion = (text: string): number | "latest" => (text === "latest" ? text : toWholeNumber(text));

function withMapping(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [old, name, more] = text.split("=");
  if (!old || !name || more !== undefined) throw new InvalidArgumentError("Write it as OLD=NEW.");
  return { ...earlier, [old]: name };
}

async function readObjectOption(name: string, given: string | undefined): Promise<JsonObject | undefined> {
  const value = await readJsonOption(name, given);
  if (value === undefined || isJsonObject(value)) return value;
  throw new Failure(`--${name} must be a JSON object.`);
}

function moveLines({ changed, refusals, preview }: MoveTotals): string[] {
  const { to, nodes = [], waits = [], timingOut = 0 } = preview ?? {};
  return [
    preview ? `Would move ${counted(changed, "run")} to version ${to}.` : `Moved ${counted(changed, "run")}.`,
    ...nodes
      .filter(({ moving }) => moving > 0)
      .map(
        ({ version, node, to: name, moving }) =>
          `  ${moving} at ${node} in version ${version}${name === node ? "" : ` → ${name}`}`,
      ),
    ...waits.map(({ node, change, runs }) => `  ${node} gets ${CHANGE_WORDS[change]} in ${counted(runs, "run")}`),
    ...(timingOut > 0 ? [`  ${counted(timingOut, "run")} would time out at once`] : []),
    ...refusals.flatMap(({ code, detail, count, runIds }) => [
      `${counted(count, "run")} refused (${code}): ${detail}`,
      `  ${runIds.join(" ")}${count > runIds.length ? " and more" : ""}`,
    ]),
  ];
}

interface MoveOptions extends ConnectionOptions, Pick<MoveRequest, "to" | "status" | "dryRun"> {
  from?: number;
  run?: string;
  search?: string;
  node?: Record<string, string>;
  outputs?: string;
}

export const moveCommand = clientCommand("move")
  .description("move a pipeline's live and failed runs to another version")
  .argument("<pipeline>", "the pipeline's id")
  .option("--to <version>", "the version to move to (default: the published one)", toVersion)
  .option("--from <version>", "only the runs on this version", toWholeNumber)
  .option("--run <id>", "only this run")
  .option("--search <text>", "only those with this key, tag or value in their metadata")
  .addOption(
    new Option("--status <status>", "only those with this status").choices(["queued", "running", "waiting", "failed"]),
  )
  .option("--node <old=new>", "put the runs at one node at another; may be repeated", withMapping)
  .addOption(jsonOption("outputs", "by node, its outputs for the runs that are past it and never ran it"))
  .option("--dry-run", "only say what would happen")
  .addHelpText("after", examples("signalbox move orders --dry-run", "signalbox move orders --node hold=paid"))
  .action(async (pipeline: string, options: MoveOptions) => {
    const { to, status, dryRun, from: version, run: runId, search: q, node: nodes } = options;
    const outputs = (await readObjectOption("outputs", options.outputs)) as MoveRequest["outputs"];
    const totals = await connect(options).move(pipeline, { to, status, dryRun, version, runId, q, nodes, outputs });
    if (totals.refusals.length > 0) process.exitCode = EXIT.unsuccessful;
    if (options.json) printJson(totals);
    else print(...moveLines(totals));
  });

export const skipCommand = clientCommand("skip")
  .description("let a failed run go on as if its failed node had given these outputs")
  .argument("<run>", "the run's id")
  .addOption(jsonOption("outputs", "the node's outputs"))
  .option("--pin <name>", "the pin on which it leaves, if that is not out")
  .addHelpText("after", examples(`signalbox skip "$run" --outputs '{"status": 200, "body": {"id": 7}}'`))
  .action(async (id: string, options: ConnectionOptions & { outputs?: string; pin?: string }) => {
    const run = await connect(options).skip(id, {
      outputs: await readObjectOption("outputs", options.outputs),
      pin: options.pin,
    });
    if (options.json) printJson(run);
    else print(describeRun(run));
  });

export const varsCommand = clientCommand("vars")
  .description("print the variables of a live or failed run, or set some")
  .argument("<run>", "the run's id")
  .addOption(jsonOption("set", "the variables to set"))
  .addHelpText("after", examples('signalbox vars "$run"', `signalbox vars "$run" --set '{"limit": 500}'`))
  .action(async (id: string, options: ConnectionOptions & { set?: string }) => {
    const [client, values] = [connect(options), await readObjectOption("set", options.set)];
    printJson(
      values
        ? await client.setVariables(id, values)
        : (await client.request("GET /api/runs/:id/vars", { params: { id } })).vars,
    );
  });
