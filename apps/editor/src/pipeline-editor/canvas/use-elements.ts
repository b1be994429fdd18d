import { useMemo, useState } from "react";
import { useIsFar } from "../../graph/flow.tsx";
import { type CanvasNode, canvasNodes, canvasWires, createKeeper, type Wire } from "../../graph/flow-elements.ts";
import { useDeclarations, useDocument, useEditor, useFile, useView } from "../draft/hooks.ts";
import { usePreferences } from "../draft/preferences.ts";

/** The document as React Flow's nodes and edges. Each stays the same object until it changes. */
export function useElements(drawing: string | undefined): { nodes: CanvasNode[]; wires: Wire[] } {
  const editor = useEditor();
  const [keep] = useState(() => ({ nodes: createKeeper<CanvasNode>(), wires: createKeeper<Wire>() }));
  const file = useFile();
  const {
    nodes: selectedNodes,
    notes: selectedNotes,
    wires: selectedWires,
  } = useDocument(({ selection }) => selection);
  const overlay = useView(({ tabOverlay, runOverlay }) => tabOverlay ?? runOverlay);
  const problems = useView((view) => view.problemsByNode);
  const parked = useView((view) => view.parked);
  const aimed = useView((view) => view.aimedWire);
  const far = useIsFar();
  const hideData = !usePreferences((preferences) => preferences.dataWires) || far;
  // The shapes follow the declarations too.
  useDeclarations();
  const shapes = editor.shapes();

  const [opened] = selectedNodes.size === 1 ? selectedNodes : [];
  const nodes = useMemo(
    () =>
      keep.nodes(
        canvasNodes(file, shapes, { overlay, problems, parked, selectedNodes, selectedNotes, opened, drawing }),
      ),
    [keep, file, shapes, overlay, problems, parked, selectedNodes, selectedNotes, opened, drawing],
  );
  const wires = useMemo(() => {
    const looks = new Map(aimed ? [[aimed, "aimed" as const]] : []);
    return keep.wires(canvasWires(file, shapes, { overlay, looks, selectedNodes, selectedWires, hideData }));
  }, [keep, file, shapes, overlay, aimed, selectedNodes, selectedWires, hideData]);
  return { nodes, wires };
}
