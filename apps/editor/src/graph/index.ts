export { GraphView, type GraphViewProps } from "./graph-view.tsx";
export type { GraphOverlay, NodeMark } from "./overlay.ts";
