import { resolve } from "node:path";
import { InvalidArgumentError, Option } from "commander";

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

export function toOrigin(text: string): string {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin;
  throw new InvalidArgumentError("Give an address with no path, such as https://signalbox.example.com.");
}

export function toWholeNumber(text: string): number {
  if (/^[1-9]\d{0,14}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number, 1 or more.");
}
