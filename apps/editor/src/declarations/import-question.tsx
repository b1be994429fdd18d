import type { PipelineFile } from "@signalbox/model";
import { Suspense, useEffect } from "react";
import { create } from "zustand";
import { loadDeclarations } from "../api/queries.ts";
import { lazyExport } from "../ui/lazy-export.ts";
import { differencesOf } from "./differences.ts";

const DifferencesDialog = lazyExport(
  () => import("./differences-dialog.tsx"),
  (module) => module.DifferencesDialog,
);

const useQuestion = create<{ asked?: { file: PipelineFile; answer(goesOn: boolean): void } }>(() => ({}));

/** Says whether the import of this file goes on. If its signals or Models differ from the server's, the user is asked. */
export async function settleDeclarations(file: PipelineFile): Promise<boolean> {
  if (differencesOf(file, await loadDeclarations()).length === 0) return true;
  const goesOn = await new Promise<boolean>((answer) => useQuestion.setState({ asked: { file, answer } }));
  useQuestion.setState({ asked: undefined });
  return goesOn;
}

/** Where `settleDeclarations` asks. It stands on each page that imports. */
export function ImportQuestion() {
  const { asked } = useQuestion();
  useEffect(() => () => useQuestion.getState().asked?.answer(false), []);
  return (
    <Suspense>
      {asked && (
        <DifferencesDialog file={asked.file} onDone={() => asked.answer(true)} onCancel={() => asked.answer(false)} />
      )}
    </Suspense>
  );
}
