import { type ConnectionOptions, clientCommand, connect } from "./connection.ts";
import { examples } from "./help.ts";
import { print, printJson } from "./terminal.ts";

type Kind = "calendars" | "connections" | "connectors" | "env" | "secrets";

/** The command that deletes one thing by its name. `noun` is what the reply calls it. */
export const deleteCommand = (kind: Kind, noun: string, example: string) =>
  clientCommand("delete")
    .argument("<name>")
    .addHelpText("after", examples(example))
    .action(async (name: string, options: ConnectionOptions & { force?: boolean }) => {
      const request = { params: { name }, query: { force: options.force } };
      await connect(options).request(`DELETE /api/${kind}/:name`, request);
      if (options.json) printJson({ name });
      else print(`Deleted the ${noun} ${name}.`);
    });
