import { plainText } from "@signalbox/model";
import { Command } from "commander";
import { type ConnectionOptions, clientCommand, connect } from "./connection.ts";
import { deleteCommand } from "./delete-command.ts";
import { examples } from "./help.ts";
import { print, printJson, printLines, printTable } from "./terminal.ts";

const set = clientCommand("set")
  .description("set an environment value")
  .argument("<name>", "as in {{ env.NAME }}")
  .argument("<value>")
  .option("--parse", "read the value as JSON, for a number, a flag, a list or an object")
  .addHelpText(
    "after",
    examples("signalbox env set CRM_URL https://crm.example", "signalbox env set LIMIT 500 --parse"),
  )
  .action(async (name: string, text: string, options: ConnectionOptions & { parse?: boolean }) => {
    const { readJson } = await import("@signalbox/model/file");
    const value = options.parse ? readJson(Buffer.from(text), "The value") : text;
    const stored = await connect(options).request("PUT /api/env/:name", { params: { name }, body: { value } });
    if (options.json) printJson(stored);
    else print(`Set the environment value ${name}.`);
  });

const get = clientCommand("get")
  .description("print an environment value")
  .argument("<name>")
  .addHelpText("after", examples("signalbox env get CRM_URL"))
  .action(async (name: string, options: ConnectionOptions) => {
    const stored = await connect(options).request("GET /api/env/:name", { params: { name } });
    if (options.json) printJson(stored);
    else printLines(plainText(stored.value).split("\n"));
  });

const list = clientCommand("list")
  .description("list environment values")
  .addHelpText("after", examples("signalbox env list"))
  .action(async (options: ConnectionOptions) => {
    const values = await connect(options).list("GET /api/env");
    if (options.json) printJson(values);
    else printTable([["NAME", "VALUE"], ...values.map(({ name, value }) => [name, plainText(value)])]);
  });

const remove = deleteCommand("env", "environment value", "signalbox env delete CRM_URL").description(
  "delete an environment value",
);

export const envCommand = new Command("env")
  .description("set, get, list and delete environment values")
  .addCommand(set)
  .addCommand(get)
  .addCommand(list)
  .addCommand(remove)
  .addHelpText("after", examples("signalbox env set CRM_URL https://crm.example", "signalbox env list"));
