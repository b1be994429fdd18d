import { show } from "../table.ts";

const [WIDTH, LABELS, ROW, TOP] = [720, 230, 30, 44];

export function barChart(title: string, bars: { label: string; value: number; own: boolean }[]): string {
  const scale = (WIDTH - LABELS - 70) / Math.max(...bars.map(({ value }) => value));
  const height = TOP + bars.length * ROW + 12;
  const rows = bars.map(({ label, value, own }, index) => {
    const [y, length] = [TOP + index * ROW, Math.round(value * scale)];
    return [
      `<text x="${LABELS - 10}" y="${y + 15}" text-anchor="end">${label}</text>`,
      `<rect x="${LABELS}" y="${y}" width="${length}" height="20" rx="3" fill="${own ? "#4f46e5" : "#a1a1aa"}"/>`,
      `<text x="${LABELS + length + 8}" y="${y + 15}">${show(value)}</text>`,
    ].join("");
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" font-family="sans-serif" font-size="13" fill="#27272a">`,
    `<title>${title}</title><rect width="${WIDTH}" height="${height}" rx="8" fill="#fff"/>`,
    `<text x="16" y="26" font-weight="bold">${title}</text>`,
    ...rows,
    "</svg>\n",
  ].join("\n");
}
