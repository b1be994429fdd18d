import {
  type JournalEntry,
  movesAfter,
  nameAfter,
  type PipelineFile,
  type Run,
  underLatestNames,
} from "@signalbox/model";
import { useMemo } from "react";
import { useVersionFile } from "../repair/version-file.ts";

/** The version that a run was on at an entry of its journal, with the journal so far under that version's names. */
export function useVersionShown(run: Run, present: PipelineFile, journal: JournalEntry[], seq: number) {
  const { moves } = run;
  const later = movesAfter(moves, seq);
  const earlier = useVersionFile(run.pipeline, later[0]?.from);
  const left = earlier && later[0];
  const entries = useMemo(
    () =>
      underLatestNames(
        left ? journal.filter((entry) => entry.seq <= left.seq) : journal,
        moves?.filter((move) => !left || move.seq < left.seq),
      ),
    [journal, moves, left],
  );
  return {
    version: left ? left.from : run.version,
    file: left ? earlier : present,
    entries,
    nameNow: (name: string) => (left ? nameAfter(later, name) : name),
  };
}
