import { type ConnectionOptions, clientCommand } from "../connection.ts";
import { examples } from "../help.ts";

export const typesCommand = clientCommand("types")
  .description("print TypeScript types of signals, Models and pipelines, for signalbox/client")
  .argument("[path...]", "a folder as `pull` writes it, or some of its files; left out, the server is asked")
  .addHelpText("after", examples("signalbox types > signals.ts", "signalbox types pipelines > signals.ts"))
  .action(async (paths: string[], options: ConnectionOptions) =>
    (await import("./types.ts")).printTypes(paths, options),
  );
