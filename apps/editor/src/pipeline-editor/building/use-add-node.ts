import type { NodeDefinition } from "@signalbox/nodes";
import { toast } from "../../ui/toast.tsx";
import { focusCanvas, useCanvasPlaces } from "../canvas/places.ts";
import type { Insertion } from "../document/editor.ts";
import { useEditor } from "../document/hooks.ts";
import { fitsInsertion, insertNode } from "./insertion.ts";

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
