import { NodePanel } from "./node-panel.tsx";
import { PipelinePanel } from "./pipeline-panel.tsx";

/** Both forms load as one, so that the first node to be selected has its fields at once. */
export const Panel = ({ nodeId }: { nodeId: string | undefined }) =>
  nodeId === undefined ? <PipelinePanel /> : <NodePanel nodeId={nodeId} />;
