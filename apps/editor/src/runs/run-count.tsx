import type { Reply } from "@signalbox/client";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { routeQuery } from "../api/route-query.ts";
import { plural } from "../ui/format.ts";
import type { RunFilters } from "./run-filters.ts";

export const describeCount = ({ count, capped }: Reply<"GET /api/run-count">, noun: string): string =>
  `${capped ? "at least " : ""}${plural(count, noun)}`;

export function RunCount({ filters }: { filters: RunFilters }) {
  const { data } = useQuery({
    ...routeQuery("GET /api/run-count", { query: filters }),
    placeholderData: keepPreviousData,
  });
  if (!data?.count) return null;
  return (
    <span className="ml-auto text-faint text-xs tabular-nums first-letter:uppercase max-lg:hidden">
      {describeCount(data, "run")}
    </span>
  );
}
