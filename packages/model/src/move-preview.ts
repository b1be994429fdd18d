import type { MovePreview, MoveResult, MoveTotals } from "./api/repair.ts";

/** Adds up the rows that agree in all but these counts. */
function summed<Row extends object>(rows: Row[], counts: (keyof Row)[]): Row[] {
  const totals = new Map<string, Row>();
  for (const row of rows) {
    const key = JSON.stringify(Object.entries(row).filter(([name]) => !counts.includes(name as keyof Row)));
    const total = totals.get(key);
    if (!total) totals.set(key, { ...row });
    else for (const name of counts) Object.assign(total, { [name]: Number(total[name]) + Number(row[name]) });
  }
  return [...totals.values()];
}

/** One preview of all the runs that these are about. */
export const sumOfPreviews = (to: number, previews: MovePreview[]): MovePreview => ({
  to,
  nodes: summed(
    previews.flatMap(({ nodes }) => nodes),
    ["moving", "staying"],
  ),
  versions: summed(
    previews.flatMap(({ versions }) => versions),
    ["moving", "staying"],
  ),
  waits: summed(
    previews.flatMap(({ waits }) => waits),
    ["runs"],
  ),
  timingOut: previews.reduce((sum, { timingOut }) => sum + timingOut, 0),
});

export type { MoveTotals };

/** The runs that were refused for one cause. */
export type Refusal = MoveTotals["refusals"][number];

export const NOTHING_MOVED: MoveTotals = { changed: 0, refusals: [] };
const RUNS_NAMED = 3;

export function withMovePage(totals: MoveTotals, { changed, refused, preview }: MoveResult): MoveTotals {
  const refusals = new Map(totals.refusals.map((refusal) => [refusal.detail, refusal]));
  for (const { runId, ...cause } of refused) {
    const { count = 0, runIds = [] } = refusals.get(cause.detail) ?? {};
    refusals.set(cause.detail, { ...cause, count: count + 1, runIds: [...runIds, runId].slice(0, RUNS_NAMED) });
  }
  return {
    changed: totals.changed + changed,
    refusals: [...refusals.values()],
    preview: preview && sumOfPreviews(preview.to, totals.preview ? [totals.preview, preview] : [preview]),
  };
}
