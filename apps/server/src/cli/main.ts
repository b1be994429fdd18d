#!/usr/bin/env node
import { Command } from "commander";
import { VERSION } from "../version.ts";
import { backupCommand, migrateToCommand, restoreCommand } from "./backups.ts";
import { serveCommand } from "./serve.ts";

// Compose files and shells pass a variable that has no value as empty. An empty host would mean every address.
for (const name of Object.keys(process.env)) {
  if (name.startsWith("SIGNALBOX_") && process.env[name] === "") delete process.env[name];
}

const program = new Command("signalbox")
  .description("Build and run automations that wait.")
  .version(VERSION)
  .addCommand(serveCommand)
  .addCommand(backupCommand)
  .addCommand(restoreCommand)
  .addCommand(migrateToCommand);

/** A slip in the program is shown with its stack. Any other error has a message for the user. */
const isSlip = (error: unknown) =>
  [TypeError, RangeError, ReferenceError, SyntaxError].some((kind) => error instanceof kind);

program.parseAsync().catch((error) => {
  console.error(isSlip(error) ? error : `signalbox: ${error.message}`);
  process.exit(1);
});
