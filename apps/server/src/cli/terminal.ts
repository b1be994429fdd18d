/** Characters that a terminal obeys, or that reorder or break the text around them. */
const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

/** One line that shows as it is written. The escapes are JSON's, so a line of JSON keeps its meaning. */
export const printable = (line: string): string =>
  line.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);

const textOf = (lines: readonly string[]) => lines.map((line) => `${printable(line)}\n`).join("");

/** Results, on standard output. */
export const print = (...lines: string[]): void => printLines(lines);

/** For more lines than a call can have arguments. */
export function printLines(lines: readonly string[]): void {
  process.stdout.write(textOf(lines));
}

/** Prose, which keeps its lines and tabs, and need not end a line. */
export function printText(text: string): void {
  process.stdout.write(text.replace(/[^\n\t]+/g, printable));
}

/** Remarks and errors, on standard error. */
export function warn(...lines: string[]): void {
  process.stderr.write(textOf(lines));
}

export function printJson(value: unknown): void {
  process.stdout.write(textOf(JSON.stringify(value, null, 2).split("\n")));
}

const WIDEST_COLUMN = 40;

/** Rows with their cells lined up. A very long cell pushes its own row along, and no other. */
export function printTable(rows: readonly string[][]): void {
  const cells = rows.map((row) => row.map(printable));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((widest, row) => Math.min(Math.max(widest, row[column]?.length ?? 0), WIDEST_COLUMN), 0),
  );
  for (const row of cells) {
    const padded = row.map((cell, column) => cell.padEnd(widths[column] ?? 0));
    print(padded.join("  ").trimEnd());
  }
}
