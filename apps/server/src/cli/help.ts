import type { Command } from "commander";

/** The end of a command's help, for `addHelpText("after", …)`. */
export const examples = (...lines: string[]): string =>
  [`\nExample${lines.length > 1 ? "s" : ""}:`, ...lines.map((line) => `  ${line}`)].join("\n");

/** Makes a mistake in the use of any of these commands read like the other errors, and point to the right help. */
export function pointToHelp(command: Command, path = command.name()): void {
  command
    .configureOutput({ outputError: (text, write) => write(text.replace(/^error: /, "signalbox: ")) })
    .showHelpAfterError(`See \`${path} --help\`.`);
  for (const inner of command.commands) pointToHelp(inner, `${path} ${inner.name()}`);
}
