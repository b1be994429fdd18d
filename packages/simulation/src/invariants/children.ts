import { ownerOf, type RunRow } from "@signalbox/engine";
import { isLive } from "@signalbox/model";
import type { Situation } from "../situation.ts";
import { insist } from "./broken.ts";
import { isHalfway } from "./rows.ts";

/** Whether its caller still waits for it or would at a retry, and so on upwards. Whoever retries a run by hand wants it. */
function isWanted(situation: Situation, run: RunRow): boolean {
  const { disk } = situation;
  if ([undefined, "to-undo"].includes(JSON.parse(run.body).called)) return true;
  const partsOf = (table: "journal" | "frames", id: string) =>
    disk.rows(table).flatMap((row) => (ownerOf(row.id) === id ? row.body : []));
  if (partsOf("journal", run.id).some((entries) => entries.includes('"retried"'))) return true;
  const caller = disk.row("runs", run.parentRunId as string) as RunRow;
  if (!isLive(caller.status) && (caller.status !== "failed" || JSON.parse(caller.body).undone)) return false;
  const holdsIt = [caller.state ?? "", ...partsOf("frames", caller.id)].some((part) =>
    part.includes(`"started":["${run.id}"]`),
  );
  return holdsIt && (isLive(caller.status) || isWanted(situation, caller));
}

export function checkChildrenAreWanted(situation: Situation): void {
  if (isHalfway(situation)) return;
  for (const run of situation.disk.rows("runs")) {
    const goesOn = isLive(run.status) && !/"(dismissed|undoing)":/.test(run.state ?? "");
    insist(!goesOn || isWanted(situation, run), "a child goes on only while its result is wanted", () => run);
  }
}

/** Once every run has ended. Whether a call is undone depends on this count. */
export function checkChildrenAreCounted({ disk }: Situation): void {
  const runs = disk.rows("runs").map((row) => ({ ...row, ...JSON.parse(row.body) }));
  const withWork = runs.filter(
    ({ called, status, harmless, undone, ranNoUndo, noEffect, childrenWithWork }) =>
      called === true &&
      !["rejected", "blocked"].includes(status) &&
      !harmless &&
      (!undone || ranNoUndo) &&
      (!noEffect || childrenWithWork),
  );
  for (const { id, childrenWithWork = 0 } of runs) {
    const children = withWork.filter(({ parentRunId }) => parentRunId === id);
    insist(children.length === childrenWithWork, "a run counts the children that have left something", () => id);
  }
}
