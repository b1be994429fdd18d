import type { JsonObject } from "@signalbox/model";
import { Command } from "commander";
import { counted } from "../counted.ts";
import { type ConnectionOptions, clientCommand, connect } from "./connection.ts";
import { deleteCommand } from "./delete-command.ts";
import { examples } from "./help.ts";
import { jsonOption, readJsonOption } from "./json-option.ts";
import { print, printJson, printTable, warn } from "./terminal.ts";

interface SetOptions extends ConnectionOptions {
  baseUrl?: string;
  auth?: string;
  dryRun?: boolean;
}

async function sourceOf(document: string | undefined) {
  if (document === undefined || /^https?:\/\//i.test(document)) return { url: document };
  return { document: await (await import("./sync/connector-files.ts")).readDocumentText(document) };
}

const set = clientCommand("set")
  .description("add a connector, or change its document or its settings")
  .argument("<name>")
  .argument("[document]", "an OpenAPI file, or a URL for the server to fetch")
  .option("--base-url <url>", 'use it in place of the document\'s; "" goes back to that')
  .addOption(jsonOption("auth", "as HTTP Request's, or null"))
  .option("--dry-run", "say what would change, and which pipelines would no longer fit")
  .addHelpText(
    "after",
    examples(
      "signalbox connector set crm crm.openapi.yaml",
      `signalbox connector set crm --auth '{"type": "bearer", "token": "{{ secrets.crm }}"}'`,
    ),
  )
  .action(async (name: string, document: string | undefined, options: SetOptions) => {
    const { dryRun, json } = options;
    const auth = (await readJsonOption("auth", options.auth)) as JsonObject | null | undefined;
    const change = { ...(await sourceOf(document)), baseUrl: options.baseUrl === "" ? null : options.baseUrl, auth };
    const outcome = await connect(options).setConnector(name, change, { dryRun });
    if (json) return printJson(outcome);
    const { operations, changes, breaks, warnings, authOrigin, baseUrl = outcome.server } = outcome;
    const { describeBreak } = await import("@signalbox/model/api");
    const counts = Object.entries(changes).flatMap(([kind, ids]) => (ids.length > 0 ? `, ${ids.length} ${kind}` : []));
    print(
      `${dryRun ? "Would set" : "Set"} the connector ${name}: ${counted(operations, "operation")}${counts.join("")}.`,
    );
    print(...breaks.map((one) => `It no longer fits ${describeBreak(one)}`));
    warn(...warnings);
    if (!baseUrl) warn("The document names no base URL. Give one with --base-url.");
    else if (authOrigin && authOrigin !== new URL(baseUrl).origin)
      warn(
        `Its authentication goes only to ${authOrigin}. To send it to ${baseUrl}, give --base-url and --auth together.`,
      );
  });

const list = clientCommand("list")
  .description("list connectors")
  .addHelpText("after", examples("signalbox connector list"))
  .action(async (options: ConnectionOptions) => {
    const connectors = await connect(options).list("GET /api/connectors");
    if (options.json) return printJson(connectors);
    const rows = connectors.map(({ name, operations, server = "", baseUrl = server, auth }) => [
      name,
      `${operations}`,
      baseUrl,
      `${auth?.type ?? ""}`,
    ]);
    printTable([["NAME", "OPERATIONS", "BASE URL", "AUTH"], ...rows]);
  });

const operations = clientCommand("operations")
  .description("list a connector's operations, or print what one takes and gives")
  .argument("<name>")
  .argument("[operation]")
  .addHelpText(
    "after",
    examples("signalbox connector operations github", "signalbox connector operations github issues/create"),
  )
  .action(async (name: string, operation: string | undefined, options: ConnectionOptions) => {
    const client = connect(options);
    if (operation !== undefined)
      return printJson(
        await client.request("GET /api/connectors/:name/operations/:operation", { params: { name, operation } }),
      );
    const all = await client.list("GET /api/connectors/:name/operations", { params: { name } });
    if (options.json) printJson(all);
    else
      printTable([
        ["OPERATION", "REQUEST", "TITLE"],
        ...all.map(({ id, method, path, title }) => [id, `${method} ${path}`, title]),
      ]);
  });

const remove = deleteCommand("connectors", "connector", "signalbox connector delete crm")
  .description("delete a connector")
  .option("--force", "even if published pipelines or live runs use it");

export const connectorCommand = new Command("connector")
  .description("set, list and delete connectors, whose operations are nodes")
  .addCommand(set)
  .addCommand(list)
  .addCommand(operations)
  .addCommand(remove)
  .addHelpText("after", examples("signalbox connector set crm crm.openapi.yaml", "signalbox connector list"));
