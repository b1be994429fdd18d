import type { Declarations, PipelineFile, Problem } from "@signalbox/model";
import { createContext, use, useEffect, useMemo } from "react";
import { useStore } from "zustand";
import type { GraphOverlay } from "../../graph/overlay.ts";
import type { DocumentState } from "./document-store.ts";
import type { Editor, Samples, ViewState } from "./editor.ts";

export const EditorContext = createContext<Editor | undefined>(undefined);

export function useEditor(): Editor {
  const editor = use(EditorContext);
  if (!editor) throw new Error("This component belongs inside the pipeline editor.");
  return editor;
}

export const useDocument = <Slice>(slice: (state: DocumentState) => Slice): Slice => useStore(useEditor().store, slice);
export const useView = <Slice>(slice: (state: ViewState) => Slice): Slice => useStore(useEditor().view, slice);

export const useFile = (): PipelineFile => useDocument(({ file }) => file);
export const useDeclarations = (): Declarations => useView(({ declarations }) => declarations);

const NO_PROBLEMS: Problem[] = [];

/** One node's problems, or all. */
export const useProblems = (nodeId?: string): Problem[] =>
  useView((view) => (nodeId === undefined ? view.problems : (view.problemsByNode.get(nodeId) ?? NO_PROBLEMS)));

/** Sample outputs by node id: a run's if one is on the canvas, else captured ones, else pinned ones. */
export function useSamples(): Samples {
  const nodes = useDocument(({ file }) => file.nodes);
  const captured = useView((view) => view.captured);
  const runOutputs = useView((view) => view.runOutputs);
  return useMemo(() => {
    const pinned = Object.fromEntries(nodes.flatMap(({ id, pinned }) => (pinned ? [[id, pinned]] : [])));
    return { ...pinned, ...captured, ...runOutputs };
  }, [nodes, captured, runOutputs]);
}

/** Draws an overlay on the canvas for as long as the calling component, a tab of the drawer, is mounted. */
export function useCanvasOverlay(overlay: GraphOverlay | undefined): void {
  const { view } = useEditor();
  useEffect(() => {
    view.setState({ tabOverlay: overlay });
    return () => view.setState({ tabOverlay: undefined });
  }, [view, overlay]);
}
