import { ApiError } from "@signalbox/client";
import type { RenameReport } from "@signalbox/model/api";
import type { NameInFile } from "@signalbox/nodes";
import { createStore } from "zustand/vanilla";
import type { Editor } from "../draft/editor.ts";
import type { Autosave } from "./autosave.ts";

export interface RenameServer {
  preview(rename: NameInFile): Promise<RenameReport>;
  rename(rename: NameInFile, ifRevision: number): Promise<RenameReport>;
}

/** A rename that reaches other pipelines, or leaves something to check, waits for the author's word. */
export interface RenameQuestion {
  rename: NameInFile;
  report: RenameReport;
  answer(goesAhead: boolean): void;
}

export type Renamer = ReturnType<typeof createRenamer>;

/**
 * Carries out the renames of an open pipeline, one after the other. The server renames the saved draft, the tests and
 * other pipelines in one transaction, and the editor then does the same to its file. Undo is the rename the other way.
 */
export function createRenamer(editor: Editor, autosave: Autosave, server: RenameServer, tell: (news: unknown) => void) {
  const { pipelineId, commands, view, store } = editor;
  const state = createStore<{ question?: RenameQuestion }>(() => ({}));
  /** For each rename that has been asked for, what makes it in this file. */
  const owed = new Set<() => void>();
  let queue = Promise.resolve(true);

  async function isAgreed(rename: NameInFile, report: RenameReport): Promise<boolean> {
    const goesAhead = await new Promise<boolean>((answer) => state.setState({ question: { rename, report, answer } }));
    state.setState({ question: undefined });
    return goesAhead;
  }

  async function carryOut(rename: NameInFile, here: () => void): Promise<boolean> {
    const isSaved = (await autosave.flush()) !== undefined;
    const unreachable = (error: unknown) =>
      error instanceof ApiError && error.status > 0 ? Promise.reject(error) : null;
    const report = isSaved ? await server.preview(rename).catch(unreachable) : null;
    if (!owed.delete(here)) return true;
    if (!report) tell("The server could not be asked, so tests and other pipelines still have the old name.");
    const reachesOthers = report?.pipelines.some(({ id }) => id !== pipelineId);
    if (report && (reachesOthers || report.toCheck.length > 0) && !(await isAgreed(rename, report))) return false;
    if (!reachesOthers && !report?.pipelines[0]?.tests.length) here();
    else {
      await autosave.changeOnServer(async (revision) => {
        const { pipelines } = await server.rename(rename, revision);
        here();
        return pipelines.find(({ id }) => id === pipelineId)?.revision ?? revision;
      });
    }
    return true;
  }

  function enqueue(rename: NameInFile, here: () => void): Promise<boolean> {
    owed.add(here);
    queue = queue
      .then(() => carryOut(rename, here))
      .catch((error) => {
        owed.delete(here);
        tell(error);
        return false;
      });
    return queue;
  }

  function applied(rename: NameInFile): void {
    const reverse = { ...rename, from: rename.to, to: rename.from };
    let isTravelling = false;
    commands.rename(rename, view.getState().existing, (direction, travel) => {
      if (isTravelling) return;
      isTravelling = true;
      const [way, { file }] = [direction === "undo" ? reverse : rename, store.getState()];
      // After an edit meanwhile, the step is no longer the next one in the history.
      void enqueue(way, () => (store.getState().file === file ? travel() : applied(way))).then(() => {
        isTravelling = false;
      });
    });
  }

  return {
    state,
    /** Resolves to whether the rename was made. */
    rename: (rename: NameInFile): Promise<boolean> => enqueue(rename, () => applied(rename)),
    /** The page is closing: what the server has not been asked about yet is renamed in this file alone. */
    settle() {
      try {
        for (const here of owed) here();
      } catch (error) {
        tell(error);
      }
      owed.clear();
    },
  };
}
