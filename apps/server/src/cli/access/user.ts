import type { Client } from "@signalbox/client";
import type { Account } from "@signalbox/model";
import { SCOPES, type Scope } from "@signalbox/model/scopes";
import { Command, Option } from "commander";
import { type ConnectionOptions, clientCommand, connect } from "../connection.ts";
import { Failure } from "../failure.ts";
import { examples } from "../help.ts";
import { print, printJson, printTable, warn } from "../terminal.ts";
import { addScopes } from "./token.ts";

type Options = ConnectionOptions & { name?: string; group?: string[]; scope?: Scope[] };

const addGroups = (text: string, groups: string[] = []) => [
  ...groups,
  ...text.split(",").filter((name) => name.trim()),
];

const withRights = (command: Command) =>
  command
    .option("--name <name>", "what they are called")
    .addOption(new Option("--group <group>", "a group that they are in; repeat it, or use commas").argParser(addGroups))
    .addOption(
      new Option("--scope <scope>", `what they may do; repeat it, or use commas: ${SCOPES.join(", ")}`).argParser(
        (text, scopes?: Scope[]) => (text === "" ? [] : addScopes(text, scopes)),
      ),
    );

/** A command about one account. */
const about = (name: string, description: string, example = "") =>
  clientCommand(name)
    .description(description)
    .argument("<email>", "the account's address")
    .addHelpText("after", examples(`signalbox user ${name} ada@example.com${example}`));

async function paramsOf(client: Client, email: string): Promise<{ id: string }> {
  // An address comes before all that begin with it.
  const [found] = (await client.request("GET /api/users", { query: { search: email, limit: 1 } })).users;
  if (found?.email !== email.trim().toLowerCase()) throw new Failure(`There is no account for "${email}".`);
  return { id: found.id };
}

function printAccounts(accounts: Account[]): void {
  const rows = accounts.map(({ email, name, groups, providerGroups, scopes, disabled, joined }) => [
    email,
    name ?? "",
    [...new Set([...groups, ...providerGroups])].join(", "),
    scopes.join(" "),
    disabled ? "disabled" : joined ? "active" : "invited",
  ]);
  printTable([["EMAIL", "NAME", "GROUPS", "SCOPES", "STATE"], ...rows]);
}

function printLink(reply: { invitation: string }, email: string, { json }: Options) {
  if (json) return printJson(reply);
  warn(`Send this link to ${email}. It sets their password, once, within 7 days.`);
  print(reply.invitation);
}

const changing = (disabled?: boolean) => async (email: string, options: Options) => {
  const client = connect(options);
  const body = { name: options.name, groups: options.group, scopes: options.scope, disabled };
  const account = await client.request("PATCH /api/users/:id", { params: await paramsOf(client, email), body });
  if (options.json) printJson(account);
  else printAccounts([account]);
};

const invite = withRights(about("invite", "make an account, and print its invitation", " --group directors")).action(
  async (email: string, options: Options) => {
    const body = { email, name: options.name, groups: options.group, scopes: options.scope };
    printLink(await connect(options).request("POST /api/users", { body }), email, options);
  },
);

const list = clientCommand("list")
  .description("list accounts")
  .option("--group <group>", "only the enabled members of this group")
  .addHelpText("after", examples("signalbox user list --group directors"))
  .action(async (options: ConnectionOptions & { group?: string }) => {
    const accounts = await connect(options).list("GET /api/users", { query: { group: options.group } });
    if (options.json) printJson(accounts);
    else printAccounts(accounts);
  });

const reset = about("reset", "print a new link that sets the password").action(
  async (email: string, options: Options) => {
    const client = connect(options);
    const reply = await client.request("POST /api/users/:id/invitation", { params: await paramsOf(client, email) });
    printLink(reply, email, options);
  },
);

const signIns = about("sign-ins", "list where they are signed in").action(async (email: string, options: Options) => {
  const client = connect(options);
  const all = await client.list("GET /api/users/:id/sign-ins", { params: await paramsOf(client, email) });
  if (options.json) return printJson(all);
  printTable([
    ["SINCE", "METHOD", "FROM", "BROWSER"],
    ...all.map(({ at, method, from, browser }) => [at, method, from, browser]),
  ]);
});

const signOut = about("sign-out", "end all their sign-ins").action(async (email: string, options: Options) => {
  const client = connect(options);
  await client.request("DELETE /api/users/:id/sign-ins", { params: await paramsOf(client, email) });
  if (options.json) printJson({ email });
  else print(`Ended the sign-ins of ${email}.`);
});

export const userCommand = new Command("user")
  .description("manage people's accounts")
  .addCommand(invite)
  .addCommand(list)
  .addCommand(
    withRights(about("set", 'replace their name, groups or scopes; "" means none', " --scope read,operate")).action(
      changing(),
    ),
  )
  .addCommand(about("disable", "sign them out, and keep them out").action(changing(true)))
  .addCommand(about("enable", "let them sign in again").action(changing(false)))
  .addCommand(reset)
  .addCommand(signIns)
  .addCommand(signOut)
  .addHelpText("after", examples("signalbox user invite ada@example.com --scope admin", "signalbox user list"));
