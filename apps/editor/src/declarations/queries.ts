import type { ModelDeclaration, SignalDeclaration } from "@signalbox/model";
import type { ModelDetail } from "@signalbox/model/api";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { api } from "../api/client.ts";
import { modelsQuery, signalsQuery } from "../api/queries.ts";
import { hasStatus } from "../api/query-client.ts";
import { listQuery } from "../api/route-query.ts";
import { type Declaration, sameDeclaration } from "./differences.ts";

export const signalsWithDraftsQuery = listQuery("GET /api/signals", { query: { drafts: true } });
export const modelsWithDraftsQuery = listQuery("GET /api/models", { query: { drafts: true } });

/** Without a declaration, it is a deletion. */
export type DeclarationChange = (
  | { kind: "signal"; declaration?: SignalDeclaration }
  | { kind: "model"; declaration?: ModelDeclaration }
) & { name: string };

/** It is refused unless the server's declaration has this revision, where 0 means that there is none. */
export type BasedChange = DeclarationChange & { revision: number };

function put({ kind, name, declaration, revision }: BasedChange): Promise<unknown> {
  const request = { params: { name }, headers: { "if-match": `"${revision}"` } };
  if (!declaration)
    return api.request(kind === "signal" ? "DELETE /api/signals/:name" : "DELETE /api/models/:name", request);
  return kind === "signal"
    ? api.request("PUT /api/signals/:name", { ...request, body: declaration })
    : api.request("PUT /api/models/:name", { ...request, body: declaration });
}

export async function sendChange(change: BasedChange): Promise<void> {
  try {
    await put(change);
  } catch (error) {
    if (!hasStatus(error, 412) || !change.declaration) throw error;
    // An earlier try whose reply was lost is no conflict.
    const route = change.kind === "signal" ? "GET /api/signals/:name" : "GET /api/models/:name";
    const current = await api.request(route, { params: { name: change.name } }).catch(() => undefined);
    if (!sameDeclaration(current, change.declaration)) throw error;
  }
}

/** The server's declaration of this name, and its revision. */
export function useDeclared({ kind, name }: DeclarationChange): { current?: Declaration; revision: number } {
  const [signals, models] = [useQuery(signalsQuery).data, useQuery(modelsQuery).data];
  const current = (kind === "signal" ? signals : models)?.find((declared) => declared.name === name);
  return { current, revision: current?.revision ?? 0 };
}

/** Gives a function that loads the signals and Models again, and then calls `onDone`. */
export function useRefreshDeclarations(onDone?: () => void): () => Promise<void> {
  const queries = useQueryClient();
  return async () => {
    await Promise.all(
      ["GET /api/signals", "GET /api/models"].map((route) => queries.invalidateQueries({ queryKey: [route] })),
    );
    onDone?.();
  };
}

export const useDeclarationChange = (onDone: () => void) =>
  useMutation({ mutationFn: sendChange, onSuccess: useRefreshDeclarations(onDone), onError: useRefreshDeclarations() });

export type Use = ModelDetail["uses"][number];

/** The nodes that use a signal or Model, in drafts too. */
export function useUses({ kind, name }: DeclarationChange): Use[] {
  const signals = useQuery({ ...signalsWithDraftsQuery, enabled: kind === "signal" }).data;
  const models = useQuery({ ...modelsWithDraftsQuery, enabled: kind === "model" }).data;
  return (kind === "signal" ? signals : models)?.find((declared) => declared.name === name)?.uses ?? [];
}
