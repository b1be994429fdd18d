import { Fault, LIMITS, type PipelineFile } from "@signalbox/model";
import { readPipelineFile, writePipelineFile } from "@signalbox/model/file";
import { fileDeclarations } from "@signalbox/nodes";
import { settleDeclarations } from "../../declarations/import-question.tsx";
import { withPositions } from "../../graph/layout.ts";
import type { Point } from "../../graph/wiring.ts";
import { messageOf } from "../../ui/format.ts";
import { toast } from "../../ui/toast.tsx";
import type { Editor } from "../draft/editor.ts";
import { fragmentOf } from "../draft/fragment.ts";
import { replaceWithUndoOffer } from "../saving/undo-offer.ts";

/** A file from elsewhere, with a position for each node. */
export const laidOut = ({ view }: Editor, file: PipelineFile) =>
  withPositions(file, fileDeclarations(file, view.getState().existing));

/** The selected nodes and notes as the text of a pipeline file. */
export function selectionText({ store, view }: Editor): string | undefined {
  const { file, selection } = store.getState();
  if (selection.nodes.size + selection.notes.size === 0) return undefined;
  return writePipelineFile(fragmentOf(file, selection, view.getState().declarations));
}

export function pasteText(editor: Editor, text: string, at: Point): void {
  try {
    if (!text.trimStart().startsWith("{")) throw new Error("Copy some nodes first, or the text of a pipeline file.");
    editor.commands.paste(laidOut(editor, readPipelineFile(text)), at, editor.view.getState().existing);
    const [first] = editor.store.getState().selection.nodes;
    if (first !== undefined) editor.view.setState({ revealed: { node: first } });
  } catch (error) {
    toast.error(`Nothing was pasted. ${messageOf(error)}`);
  }
}

/** Asks for a pipeline file, and makes it the draft. */
export function importFile(editor: Editor, onImported: () => void): void {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: ".json,application/json" });
  input.onchange = async () => {
    const chosen = input.files?.[0];
    if (!chosen) return;
    try {
      if (chosen.size > LIMITS.valueBytes) throw new Fault("too-large", "It is larger than 16 MiB.");
      const read = readPipelineFile(new Uint8Array(await chosen.arrayBuffer()));
      if (!(await settleDeclarations(read))) return;
      const file = laidOut(editor, read);
      replaceWithUndoOffer(
        editor.store,
        () => editor.commands.replaceFile(file),
        (undo) => toast.success(`${chosen.name} is now the draft.`, undo),
      );
      onImported();
    } catch (error) {
      toast.error(`${chosen.name} was not imported. ${messageOf(error)}`);
    }
  };
  input.click();
}
