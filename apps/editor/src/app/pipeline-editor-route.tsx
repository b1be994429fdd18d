import { getRouteApi } from "@tanstack/react-router";
import { PipelineEditorPage } from "../pipeline-editor/pipeline-editor-page.tsx";

const route = getRouteApi("/pipelines/$id");

export function PipelineEditorRoute() {
  const { node, run } = route.useSearch();
  return <PipelineEditorPage pipelineId={route.useParams().id} node={node} run={run} />;
}
