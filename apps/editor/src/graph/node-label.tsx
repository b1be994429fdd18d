import type { PipelineFile } from "@signalbox/model";
import { createContext, use } from "react";
import { nodesById } from "./wiring.ts";

/** The pipeline whose nodes this part of the page speaks of. */
export const LabelsContext = createContext<Pick<PipelineFile, "nodes">>({ nodes: [] });

/** What people call a node: its author's label, or else its name. */
export const labelOf = (file: Pick<PipelineFile, "nodes">, id: string): string =>
  nodesById(file).get(id)?.label?.trim() || id;

export const NodeLabel = ({ id }: { id: string }) => <span title={id}>{labelOf(use(LabelsContext), id)}</span>;
