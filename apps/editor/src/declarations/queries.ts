import type { ModelDeclaration, SignalDeclaration } from "@signalbox/model";
import type { ModelDetail } from "@signalbox/model/api";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { api } from "../api/client.ts";
import { listQuery } from "../api/route-query.ts";

export const signalsWithDraftsQuery = listQuery("GET /api/signals", { query: { drafts: true } });
export const modelsWithDraftsQuery = listQuery("GET /api/models", { query: { drafts: true } });

/** Without a declaration, it is a deletion. */
export type DeclarationChange =
  | { kind: "signal"; name: string; declaration?: SignalDeclaration }
  | { kind: "model"; name: string; declaration?: ModelDeclaration };

export function sendChange({ kind, name, declaration }: DeclarationChange): Promise<unknown> {
  const params = { name };
  if (!declaration)
    return api.request(kind === "signal" ? "DELETE /api/signals/:name" : "DELETE /api/models/:name", { params });
  return kind === "signal"
    ? api.request("PUT /api/signals/:name", { params, body: declaration })
    : api.request("PUT /api/models/:name", { params, body: declaration });
}

/** Gives a function that loads the signals and Models again, and then calls `onDone`. */
export function useRefreshDeclarations(onDone: () => void): () => Promise<void> {
  const queries = useQueryClient();
  return async () => {
    await Promise.all(
      ["GET /api/signals", "GET /api/models"].map((route) => queries.invalidateQueries({ queryKey: [route] })),
    );
    onDone();
  };
}

export const useDeclarationChange = (onDone: () => void) =>
  useMutation({ mutationFn: sendChange, onSuccess: useRefreshDeclarations(onDone) });

export type Use = ModelDetail["uses"][number];

/** The nodes that use a signal or Model, in drafts too. */
export function useUses({ kind, name }: DeclarationChange): Use[] {
  const signals = useQuery({ ...signalsWithDraftsQuery, enabled: kind === "signal" }).data;
  const models = useQuery({ ...modelsWithDraftsQuery, enabled: kind === "model" }).data;
  return (kind === "signal" ? signals : models)?.find((declared) => declared.name === name)?.uses ?? [];
}
