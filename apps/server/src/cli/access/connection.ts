import type { ConnectionBody } from "@signalbox/model/api";
import { Command } from "commander";
import { type ConnectionOptions, clientCommand, connect } from "../connection.ts";
import { deleteCommand } from "../delete-command.ts";
import { readJsonFile } from "../files.ts";
import { examples } from "../help.ts";
import { print, printJson, printTable } from "../terminal.ts";
import { readSecret } from "./secret.ts";

const set = clientCommand("set")
  .description("set up a connection from a JSON file")
  .argument("<name>")
  .argument("<file>", "with authorizationUrl, tokenUrl, clientId, origins and scope")
  .option("--client-secret", "read the client secret from standard input, or ask for it without showing it")
  .addHelpText("after", examples("signalbox connection set google google.json --client-secret"))
  .action(async (name: string, file: string, options: ConnectionOptions & { clientSecret?: boolean }) => {
    const client = connect(options);
    const body = (await readJsonFile(file)) as ConnectionBody;
    const secret = options.clientSecret && { clientSecret: await readSecret("the client secret") };
    const stored = await client.request("PUT /api/connections/:name", {
      params: { name },
      body: { ...body, ...secret },
    });
    if (options.json) return printJson(stored);
    print(`Set the connection ${name}. Its redirect URL is ${stored.redirectUrl}`);
    if (stored.status !== "connected") print(`Connect it with: signalbox connection connect ${name}`);
  });

const begin = clientCommand("connect")
  .description("print the link at which a person allows access")
  .argument("<name>")
  .addHelpText("after", examples("signalbox connection connect google"))
  .action(async (name: string, options: ConnectionOptions) => {
    const link = await connect(options).request("POST /api/connections/:name/connect", { params: { name } });
    if (options.json) return printJson(link);
    print("Open this link within 15 minutes, and sign in to the account that pipelines are to use:");
    print(link.url);
  });

const list = clientCommand("list")
  .description("list connections, and whether each is connected")
  .addHelpText("after", examples("signalbox connection list"))
  .action(async (options: ConnectionOptions) => {
    const connections = await connect(options).list("GET /api/connections");
    if (options.json) return printJson(connections);
    const rows = connections.map(({ name, status, origins, reason }) => [
      name,
      status,
      origins.join(" "),
      reason ?? "",
    ]);
    printTable([["NAME", "STATUS", "FOR", "WHY"], ...rows]);
  });

const remove = deleteCommand("connections", "connection", "signalbox connection delete google").description(
  "delete a connection and its tokens",
);

export const connectionCommand = new Command("connection")
  .description("set up, connect, list and delete connections to other services")
  .addCommand(set)
  .addCommand(begin)
  .addCommand(list)
  .addCommand(remove)
  .addHelpText("after", examples("signalbox connection connect google", "signalbox connection list"));
