import { createInterface } from "node:readline/promises";
import { Command } from "commander";
import { type ConnectionOptions, clientCommand, connect } from "../connection.ts";
import { deleteCommand } from "../delete-command.ts";
import { EXIT, Failure } from "../failure.ts";
import { examples } from "../help.ts";
import { readBytes } from "../json-option.ts";
import { print, printable, printJson, printTable } from "../terminal.ts";

/** With no output, readline echoes nothing of what is typed. */
function askHidden(question: string): Promise<string> {
  const reader = createInterface({ input: process.stdin, terminal: true });
  process.stderr.write(printable(question));
  const lines: string[] = [];
  return new Promise((resolve, reject) => {
    // The lines of one paste all come before the next turn of the event loop.
    reader.on("line", (line) => lines.push(line) === 1 && setImmediate(() => reader.close()));
    reader.on("close", () => {
      process.stderr.write("\n");
      const [value] = lines;
      if (value === undefined) reject(new Failure("Nothing was set.", [], EXIT.interrupted));
      else if (lines.length > 1 || reader.line) reject(new Failure("Give a value of several lines on standard input."));
      else resolve(value);
    });
  });
}

export async function readSecret(name: string): Promise<string> {
  if (process.stdin.isTTY) return askHidden(`Value of ${name} (hidden): `);
  const { toText } = await import("@signalbox/model/file");
  // `echo` and text editors end with a line break, which is no part of the value.
  return toText(await readBytes(process.stdin), "The value").replace(/\r?\n$/, "");
}

const set = clientCommand("set")
  .description("set a secret from standard input, or ask for it without showing it")
  .argument("<name>", "as in {{ secrets.NAME }}")
  // So that a value given by mistake is not repeated in the error.
  .allowExcessArguments()
  .addHelpText("after", examples("signalbox secret set stripeKey", "signalbox secret set signingKey < key.pem"))
  .action(async (name: string, options: ConnectionOptions, { args }: Command) => {
    if (args.length > 1 || name.includes("=")) {
      throw new Failure("Give only the name. The value comes from standard input, which shells do not keep.");
    }
    const client = connect(options);
    const value = await readSecret(name);
    if (value === "") throw new Failure("The value is empty, so nothing was set.");
    const secret = await client.request("PUT /api/secrets/:name", { params: { name }, body: { value } });
    if (options.json) printJson(secret);
    else print(`Set the secret ${name}.`);
  });

const list = clientCommand("list")
  .description("list the names of secrets")
  .addHelpText("after", examples("signalbox secret list"))
  .action(async (options: ConnectionOptions) => {
    const secrets = await connect(options).list("GET /api/secrets");
    if (options.json) printJson(secrets);
    else printTable([["NAME", "SET"], ...secrets.map(({ name, updatedAt }) => [name, updatedAt])]);
  });

const remove = deleteCommand("secrets", "secret", "signalbox secret delete stripeKey").description("delete a secret");

export const secretCommand = new Command("secret")
  .description("set, list and delete secrets")
  .addCommand(set)
  .addCommand(list)
  .addCommand(remove)
  .addHelpText("after", examples("printenv STRIPE_KEY | signalbox secret set stripeKey", "signalbox secret list"));
