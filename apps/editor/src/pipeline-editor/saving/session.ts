import type { Declarations } from "@signalbox/model";
import type { PipelineDetail } from "@signalbox/model/api";
import { fileDeclarations } from "@signalbox/nodes";
import { createContext, use, useEffect } from "react";
import { api } from "../../api/client.ts";
import { signedInName } from "../../api/queries.ts";
import { withPositions } from "../../graph/layout.ts";
import { toast } from "../../ui/toast.tsx";
import { createEditor, type Editor } from "../draft/editor.ts";
import { type Autosave, createAutosave, type DraftServer } from "./autosave.ts";
import { browserBackup } from "./backup.ts";
import { createRenamer, type Renamer, type RenameServer } from "./renamer.ts";
import { withdrawUndoOffer } from "./undo-offer.ts";

/** An open pipeline: its editor, and what ties that to the server. */
export interface Session {
  editor: Editor;
  autosave: Autosave;
  renamer: Renamer;
  /** What the server last said. Its `draft` may lag behind the editor's file. */
  pipeline: PipelineDetail;
  /** Puts a run's path and values on the canvas, or takes them off. */
  showRun(runId: string | undefined): void;
  runId: string | undefined;
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error("This component belongs inside the pipeline editor.");
  return session;
}

/** Opening changes nothing on the server: the positions that a file lacks are saved with the first edit. */
export function openPipeline(pipeline: PipelineDetail, existing: Declarations, readOnly: boolean) {
  const { id, draft } = pipeline;
  const editor = createEditor(id, withPositions(draft, fileDeclarations(draft, existing)), existing, { readOnly });
  const server: DraftServer = {
    save: (file, revision, options) => api.saveDraft(id, file, revision, options),
    load: (options) => api.request("GET /api/pipelines/:id", { params: { id }, ...options }),
  };
  const autosave = createAutosave(editor.store, pipeline, server, browserBackup(id, signedInName()));
  const renaming: RenameServer = {
    preview: (rename) => api.request("POST /api/rename", { body: { rename, dryRun: true } }),
    rename: (rename, revision) =>
      api.request("POST /api/rename", { body: { rename }, headers: { "if-match": `"${revision}"` } }),
  };
  return { editor, autosave, renamer: createRenamer(editor, autosave, renaming, toast.error) };
}

/** The autosave that each pipeline last had in this tab. It goes on after its page is left, until all is saved. */
const lastAutosaves = new Map<string, Autosave>();

/** Keeps the draft saved for as long as the page is open, and as it closes. */
export function useSaving({ editor, autosave, renamer, pipeline }: Session): void {
  useEffect(() => {
    if (editor.readOnly) return;
    const last = lastAutosaves.get(editor.pipelineId);
    lastAutosaves.set(editor.pipelineId, autosave);
    if (last !== autosave) last?.handOver(autosave.openedAt);
    if (autosave.recover()) toast("Your unsaved changes from last time are back.");
    const stop = autosave.start();
    const listening = new AbortController();
    const options = { signal: listening.signal };
    function beforeLeaving(event: Event) {
      // A node's new name becomes an edit when its field loses the focus.
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
      renamer.settle();
      if (autosave.wouldStrandEdits()) event.preventDefault();
    }
    addEventListener("beforeunload", beforeLeaving, options);
    addEventListener("pagehide", autosave.leave, options);
    addEventListener("online", autosave.flush, options);
    // A phone may end a hidden page without a word.
    document.addEventListener("visibilitychange", () => document.hidden && autosave.flush(), options);
    return () => {
      listening.abort();
      withdrawUndoOffer(editor.store);
      renamer.settle();
      stop();
    };
  }, [editor, autosave, renamer]);

  useEffect(() => autosave.notice(pipeline), [autosave, pipeline]);
}
