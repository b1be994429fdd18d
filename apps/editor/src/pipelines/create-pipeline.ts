import type { JsonObject, PipelineFile } from "@signalbox/model";
import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { api } from "../api/client.ts";
import { refreshShown } from "../api/live-updates.ts";
import { hasStatus } from "../api/query-client.ts";

/** An id that reads like the name: "Order approval" gives `order-approval`. */
function idFromName(name: string): string {
  const words = name
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z0-9_]+/g);
  return words?.join("-").slice(0, 60) ?? "pipeline";
}

/** Saves the file under this id, unless a pipeline has it. */
export async function createIfAbsent(id: string, file: PipelineFile): Promise<boolean> {
  try {
    await api.saveDraft(id, file, 0);
    return true;
  } catch (error) {
    if (hasStatus(error, 412)) return false;
    throw error;
  }
}

/** Saves the file as a new draft, never over another, and gives its id. */
export async function createPipeline(file: PipelineFile, wanted = idFromName(file.name)): Promise<string> {
  for (let number = 1; ; number++) {
    const id = number === 1 ? wanted : `${wanted}-${number}`;
    if (await createIfAbsent(id, file)) return id;
  }
}

/** Gives a new pipeline the tests of what it was made from. */
export async function giveTests(id: string, scenarios: JsonObject[]): Promise<string> {
  if (scenarios.length > 0)
    await api.request("PUT /api/pipelines/:id/scenarios", { params: { id }, body: { scenarios } });
  return id;
}

/** A way of making a pipeline, which then opens in the editor. It gives no id if the user calls it off. */
export function useCreation<Source = void>(create: (source: Source) => Promise<string | undefined>) {
  const navigate = useNavigate();
  return useMutation({
    mutationFn: create,
    onSuccess(id) {
      if (id === undefined) return;
      refreshShown();
      return navigate({ to: "/pipelines/$id", params: { id } });
    },
  });
}
