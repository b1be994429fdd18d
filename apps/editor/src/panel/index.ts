export { NodePanel } from "./node-panel.tsx";
export { PipelinePanel } from "./pipeline-panel.tsx";
