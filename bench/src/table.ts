const figure = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

export type Cell = string | number;

export const show = (cell: Cell): string => (typeof cell === "number" ? figure.format(cell) : cell);
export const percent = (share: number): string => `${Math.round(share * 100)}%`;
export const times = (ratio: number): string => `${show(ratio)}×`;

/** Starts a Markdown table, and gives the function that prints each row as it is measured. */
export function table(title: string, ...columns: string[]): (...cells: Cell[]) => void {
  const row = (...cells: Cell[]) => console.log(`| ${cells.map(show).join(" | ")} |`);
  console.log(`\n### ${title}\n`);
  row(...columns);
  row(...columns.map(() => "---"));
  return row;
}
