import { resolve } from "node:path";
import { Option } from "commander";

/** An option that is also a variable: `--public-url` is `SIGNALBOX_PUBLIC_URL`. */
export function optionOrVariable(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.env(`SIGNALBOX_${option.name().toUpperCase().replaceAll("-", "_")}`);
}

export const dataOption = (): Option =>
  optionOrVariable("--data <folder>", "the folder for the database, the token and the secret key")
    .default(resolve(".signalbox"), ".signalbox")
    .argParser((folder) => resolve(folder));

export const databaseUrlOption = (): Option =>
  optionOrVariable("--database-url <url>", "a PostgreSQL database to use in place of SQLite");
