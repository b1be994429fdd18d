import { SCOPES, type Scope } from "@signalbox/model/scopes";
import { Command, InvalidArgumentError, Option } from "commander";
import { type ConnectionOptions, clientCommand, connect, localToken } from "../connection.ts";
import { Failure } from "../failure.ts";
import { examples } from "../help.ts";
import { print, printJson, printTable, warn } from "../terminal.ts";

export function addScopes(text: string, scopes: Scope[] = []): Scope[] {
  const named = text.split(",").map((name) => SCOPES.find((scope) => scope === name.trim()));
  if (named.every((scope) => scope !== undefined)) return [...scopes, ...named];
  throw new InvalidArgumentError(`The scopes are ${SCOPES.join(", ")}.`);
}

const show = clientCommand("show")
  .description("print the token that commands use here; the default")
  // As the default, it is given any misspelt command.
  .allowExcessArguments()
  .addHelpText("after", examples('curl -H "Authorization: Bearer $(signalbox token)" http://127.0.0.1:4680/api/runs'))
  .action((options: ConnectionOptions, { args: [stray] }: Command) => {
    if (stray) throw new Failure(`There is no command "token ${stray}". There are show, create, list and revoke.`);
    if (options.url && !options.token) throw new Failure("Only a local server's token can be found. Leave out --url.");
    const token = options.token ?? localToken(options.data);
    if (options.json) printJson({ token });
    else print(token);
  });

const create = clientCommand("create")
  .description("make a named token, and print it this once")
  .argument("<name>", "who or what will use it; journals show it")
  .addOption(
    new Option("--scope <scope>", `what it may do; repeat it, or use commas: ${SCOPES.join(", ")}`)
      .argParser(addScopes)
      .makeOptionMandatory(),
  )
  .addHelpText("after", examples("signalbox token create shop --scope emit,read"))
  .action(async (name: string, options: ConnectionOptions & { scope: Scope[] }) => {
    const made = await connect(options).request("POST /api/tokens", { body: { name, scopes: options.scope } });
    if (options.json) return printJson(made);
    warn(`Made the token "${name}". It cannot be shown again.`);
    print(made.token);
  });

const list = clientCommand("list")
  .description("list named tokens")
  .addHelpText("after", examples("signalbox token list"))
  .action(async (options: ConnectionOptions) => {
    const tokens = await connect(options).list("GET /api/tokens");
    if (options.json) return printJson(tokens);
    const rows = tokens.map(({ id, name, scopes, createdAt }) => [id, name, scopes.join(" "), createdAt]);
    printTable([["ID", "NAME", "SCOPES", "MADE"], ...rows]);
  });

const revoke = clientCommand("revoke")
  .description("revoke a named token, and its sign-ins")
  .argument("<name>", "its name or its id")
  .addHelpText("after", examples("signalbox token revoke shop"))
  .action(async (name: string, options: ConnectionOptions) => {
    const client = connect(options);
    const [token, another] = (await client.list("GET /api/tokens")).filter((one) => [one.id, one.name].includes(name));
    if (!token) throw new Failure(`There is no token "${name}".`);
    if (another) throw new Failure(`More than one token is called "${name}". Give its id.`);
    await client.request("DELETE /api/tokens/:id", { params: { id: token.id } });
    if (options.json) printJson(token);
    else print(`Revoked the token "${token.name}".`);
  });

export const tokenCommand = new Command("token")
  .description("print the local server's token, or manage named tokens")
  .addCommand(show, { isDefault: true })
  .addCommand(create)
  .addCommand(list)
  .addCommand(revoke)
  .addHelpText(
    "after",
    examples("signalbox token", "signalbox token create shop --scope emit", "signalbox token revoke shop"),
  );
