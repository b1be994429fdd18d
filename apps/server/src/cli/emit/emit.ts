import { existsSync } from "node:fs";
import type { EmitResult } from "@signalbox/client";
import type { Duration } from "@signalbox/model";
import { type Command, InvalidArgumentError } from "commander";
import { type ConnectionOptions, clientCommand, connect, RETRIES } from "../connection.ts";
import { Failure } from "../failure.ts";
import { examples } from "../help.ts";
import { jsonOption, readJsonOption } from "../json-option.ts";
import { toWholeNumber } from "../options.ts";
import { print, printJson } from "../terminal.ts";

interface EmitOptions extends ConnectionOptions {
  key?: string;
  payload?: string;
  metadata?: string;
  id?: string;
  pipeline?: string;
  node?: string;
  run?: string;
  keepFor?: Duration;
  cleanup: boolean;
  fromLine?: number;
}

const FIELD_OPTIONS = ["key", "payload", "metadata", "id", "pipeline", "node", "run", "keepFor", "cleanup"];
const UNITS = { s: "seconds", m: "minutes", h: "hours", d: "days", w: "weeks" } as const;

function toDuration(text: string): Duration {
  const [, value, unit] = /^([1-9]\d*)([smhdw])$/.exec(text) ?? [];
  if (!unit) throw new InvalidArgumentError("Give a whole number, 1 or more, and s, m, h, d or w, such as 12h.");
  return { value: Number(value), unit: UNITS[unit as keyof typeof UNITS] };
}

function resultLines({ outcome, reached, started }: EmitResult): string[] {
  const meaning = {
    delivered: "Delivered.",
    saved: "Saved: no wait is open for it yet, and the next one will take it.",
    "no-listener": "No listener: it reached no run, and is not kept.",
    duplicate: "Duplicate: this signal was already emitted with this id.",
  };
  return [meaning[outcome], ...reached.map((id) => `reached ${id}`), ...started.map((id) => `started ${id}`)];
}

async function emitOne(signal: string, options: EmitOptions): Promise<void> {
  if (options.fromLine) throw new Failure("--from-line is for JSON Lines. Leave out the signal's name to read them.");
  if (/\.(jsonl|ndjson)$/i.test(signal) && existsSync(signal)) {
    throw new Failure(`${signal} is a file. Give it on standard input: signalbox emit < ${signal}`);
  }
  const { key, id, pipeline, node, run: runId, keepFor, cleanup } = options;
  const result = await connect(options).emit(signal, {
    ...{ key, id, pipeline, node, runId, keepFor, cleanup },
    payload: await readJsonOption("payload", options.payload),
    metadata: await readJsonOption("metadata", options.metadata),
  });
  if (options.json) printJson(result);
  else print(...resultLines(result));
}

export const emitCommand = clientCommand("emit")
  .description("emit a signal, or one for each line of standard input")
  .argument("[signal]", "left out or -, each line of standard input is an object of Emit's fields")
  .option("--key <key>", "which order, ticket or chat it is about")
  .addOption(jsonOption("payload", "its payload"))
  .addOption(jsonOption("metadata", "for the runs that it starts"))
  .option("--id <id>", "a second emit with this id has no effect")
  .option("--pipeline <id>", "only for this pipeline")
  .option("--node <name>", "only for this waiting node")
  .option("--run <id>", "only for this run")
  .option("--keep-for <time>", "how long it stays saved, such as 12h (default: 30d)", toDuration)
  .option("--no-cleanup", "keep it saved when a wait takes it")
  .option("--from-line <number>", "skip the lines of standard input before this one", toWholeNumber)
  .addHelpText(
    "after",
    examples(
      `signalbox emit Approved --key A-1001 --payload '{"by": "Ada"}'`,
      `echo '{"signal": "Approved", "key": "A-1001", "id": "mail-77"}' | signalbox emit`,
      "signalbox emit --from-line 5001 < signals.jsonl",
    ),
  )
  .action(async (signal: string | undefined, options: EmitOptions, command: Command) => {
    if (signal !== undefined && signal !== "-") return emitOne(signal, options);
    if (
      FIELD_OPTIONS.some((name) => command.getOptionValueSource(name) === "cli") ||
      (!signal && process.stdin.isTTY)
    ) {
      throw new Failure("Name the signal. Or give JSON Lines on standard input, each with all its own fields.");
    }
    const { emitStandardInput } = await import("./emit-stream.ts");
    // Says at once if the address or the token is wrong.
    await connect(options).request("GET /api/me");
    await emitStandardInput(connect(options, RETRIES.patient), options.fromLine ?? 1, Boolean(options.json));
  });
