import { resolve } from "node:path";
import { Command } from "commander";
import type { Installation } from "../backups/installation.ts";
import { examples } from "./help.ts";
import { databaseUrlOption, dataOption } from "./options.ts";

export const backupCommand = new Command("backup")
  .description("write the database and the secret key to one file, whether the server is running or not")
  .argument("<file>", "a file that does not exist yet")
  .addOption(dataOption())
  .addOption(databaseUrlOption())
  .addHelpText("after", examples("signalbox backup /backups/signalbox-monday.db"))
  .action(async (file: string, installation: Installation) => {
    const { makeBackup } = await import("../backups/make-backup.ts");
    await makeBackup(resolve(file), installation);
  });

export const restoreCommand = new Command("restore")
  .description("set up a new data folder, or an empty PostgreSQL database, from a backup")
  .argument("<file>", "a file that `signalbox backup` wrote")
  .addOption(dataOption())
  .addOption(databaseUrlOption())
  .addHelpText("after", examples("signalbox restore /backups/signalbox-monday.db --data /var/lib/signalbox"))
  .action(async (file: string, installation: Installation) => {
    const { restoreBackup } = await import("../backups/restore-backup.ts");
    await restoreBackup(resolve(file), installation);
  });

export const migrateToCommand = new Command("migrate-to")
  .description("move a stopped server's SQLite database, parked runs included, to PostgreSQL")
  .argument("<url>", "an empty PostgreSQL database")
  .addOption(dataOption())
  .addHelpText("after", examples("signalbox migrate-to postgres://signalbox@db.example.com/signalbox"))
  .action(async (url: string, { data }: Installation) => {
    const { moveToPostgres } = await import("../backups/move-to-postgres.ts");
    await moveToPostgres(data, url);
  });
