import type { PipelineFile } from "@signalbox/model";
import { useQuery } from "@tanstack/react-query";
import { routeQuery } from "../api/route-query.ts";

/** The file of a published version, once it is loaded. */
export const useVersionFile = (id: string, version: number | undefined): PipelineFile | undefined =>
  useQuery({
    ...routeQuery("GET /api/pipelines/:id/versions/:version", { params: { id, version: version ?? 0 } }),
    staleTime: Number.POSITIVE_INFINITY,
    enabled: version !== undefined,
  }).data?.file;
