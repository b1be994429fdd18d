import type { PipelineFile } from "@signalbox/model";
import { upstreamOf } from "@signalbox/nodes";
import { useQuery } from "@tanstack/react-query";
import { useMemo, useRef } from "react";
import { useShallow } from "zustand/react/shallow";
import { envObject, envQuery } from "../../../api/queries.ts";
import { listQuery } from "../../../api/route-query.ts";
import { useDeclarations, useDocument, useSamples } from "../../draft/hooks.ts";
import { sameLogic } from "../../draft/same-logic.ts";
import type { Surroundings } from "./scope.ts";

/** The file, which here stays the same object while nodes are only moved, or the `ignored` node is edited. */
export function useSettledFile(ignored?: string): PipelineFile {
  const settled = useRef<PipelineFile>(undefined);
  return useDocument(({ file }) => {
    if (!settled.current || !sameLogic(settled.current, file, ignored)) settled.current = file;
    return settled.current;
  });
}

export function useSurroundings(nodeId: string, readsSecrets: boolean): Surroundings {
  const edges = useDocument(({ file }) => file.edges);
  // Only on a cycle does typing in a node change what it can read.
  const onCycle = useMemo(() => upstreamOf({ edges }, nodeId).has(nodeId), [edges, nodeId]);
  const file = useSettledFile(onCycle ? undefined : nodeId);
  const declarations = useDeclarations();
  const samples = useShallow((latest: Surroundings["samples"]) => latest)(useSamples());
  const { data: secrets } = useQuery({ ...listQuery("GET /api/secrets"), enabled: readsSecrets });
  const env = useQuery(envQuery).data;
  return useMemo(
    () => ({ file, declarations, samples, env: envObject(env), secretNames: secrets?.map(({ name }) => name) ?? [] }),
    [file, declarations, samples, env, secrets],
  );
}
