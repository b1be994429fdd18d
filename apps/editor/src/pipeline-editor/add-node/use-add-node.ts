import type { NodeDefinition } from "@signalbox/nodes";
import { toast } from "../../ui/toast.tsx";
import type { Insertion } from "../draft/editor.ts";
import { useEditor } from "../draft/hooks.ts";
import { fitsInsertion, insertNode } from "./insertion.ts";
import { focusCanvas, useCanvasPlaces } from "./places.ts";

/** Adds a node. If it was chosen rather than dropped and cannot do without a field, that field gets the focus. */
export function useAddNode(): (definition: NodeDefinition, insertion: Insertion, how?: "dropped") => void {
  const editor = useEditor();
  const places = useCanvasPlaces();
  return (definition, insertion, how) => {
    try {
      const fitting = fitsInsertion(editor, definition, insertion) ? insertion : { at: insertion.at };
      const id = insertNode(editor, definition, fitting, places.middle());
      focusCanvas();
      const field = editor.view
        .getState()
        .problemsByNode.get(id)
        ?.find(({ code }) => code === "invalid-config")?.field;
      if (field && how !== "dropped") editor.view.setState({ panelFocus: { field } });
    } catch (error) {
      toast.error(error);
    }
  };
}
