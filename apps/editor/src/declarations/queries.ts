import type { ModelDeclaration, SignalDeclaration } from "@signalbox/model";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { api } from "../api/client.ts";
import { listQuery } from "../api/route-query.ts";

export const signalsWithDraftsQuery = listQuery("GET /api/signals", { query: { drafts: true } });
export const modelsWithDraftsQuery = listQuery("GET /api/models", { query: { drafts: true } });

/** Without a declaration, it is a deletion. */
export type DeclarationChange =
  | { kind: "signal"; name: string; declaration?: SignalDeclaration }
  | { kind: "model"; name: string; declaration?: ModelDeclaration };

function send({ kind, name, declaration }: DeclarationChange): Promise<unknown> {
  const params = { name };
  if (!declaration)
    return api.request(kind === "signal" ? "DELETE /api/signals/:name" : "DELETE /api/models/:name", { params });
  return kind === "signal"
    ? api.request("PUT /api/signals/:name", { params, body: declaration })
    : api.request("PUT /api/models/:name", { params, body: declaration });
}

export function useDeclarationChange(onDone: () => void) {
  const queries = useQueryClient();
  return useMutation({
    mutationFn: send,
    async onSuccess() {
      await Promise.all(
        ["GET /api/signals", "GET /api/models"].map((route) => queries.invalidateQueries({ queryKey: [route] })),
      );
      onDone();
    },
  });
}
