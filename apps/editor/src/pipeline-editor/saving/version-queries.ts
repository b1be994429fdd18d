import { listQuery, routeQuery } from "../../api/route-query.ts";

export const versionsQuery = (id: string) => listQuery("GET /api/pipelines/:id/versions", { params: { id } });

/** A version's file. Without a version, the query is off. */
export const versionQuery = (id: string, version: number | null | undefined) => ({
  ...routeQuery("GET /api/pipelines/:id/versions/:version", { params: { id, version: version ?? 0 } }),
  enabled: Boolean(version),
});
