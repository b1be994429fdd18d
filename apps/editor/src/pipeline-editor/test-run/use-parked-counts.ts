import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { routeQuery } from "../../api/route-query.ts";
import type { Session } from "../saving/session.ts";

/** Keeps on each card the number of real runs that are parked there. */
export function useParkedCounts({ editor: { view }, pipeline: { id, version } }: Session): void {
  const query = routeQuery("GET /api/pipelines/:id/parked", { params: { id } });
  const nodes = useQuery({ ...query, enabled: version !== null }).data?.nodes;
  useEffect(() => view.setState({ parked: new Map(nodes?.map(({ node, count }) => [node, count])) }), [view, nodes]);
}
