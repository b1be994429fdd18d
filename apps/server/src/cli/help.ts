/** The end of a command's help, for `addHelpText("after", …)`. */
export const examples = (...lines: string[]): string =>
  [`\nExample${lines.length > 1 ? "s" : ""}:`, ...lines.map((line) => `  ${line}`)].join("\n");
