import { EMIT_OUTCOMES, type Firing } from "@signalbox/model";
import { useInfiniteQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { RadioTower } from "lucide-react";
import { pagedQuery } from "../api/route-query.ts";
import { describeActor } from "../run/journal-words.ts";
import { describeEffect, OUTCOME_LOOKS, Outcome } from "../run/outcome.tsx";
import { EmptyState, Pending } from "../ui/empty-state.tsx";
import { FilterSelect } from "../ui/filter-select.tsx";
import { TestBadge } from "../ui/run-status.tsx";
import { RelativeTime } from "../ui/time.tsx";
import { useFilters } from "../ui/use-filters.ts";
import { type Column, ROW_TARGET, VirtualTable } from "../ui/virtual-table.tsx";
import { KEY_COLUMN, NoMatch, SignalFilters } from "./signal-filters.tsx";

const OUTCOMES = EMIT_OUTCOMES.map((value) => ({ value, label: OUTCOME_LOOKS[value].label }));

const COLUMNS: Column<Firing>[] = [
  { title: "Outcome", className: "w-32 text-clip md:w-36", cell: ({ outcome }) => <Outcome outcome={outcome} /> },
  {
    title: "Signal",
    cell: ({ firingId, signal, test }) => (
      <span className="flex items-center gap-2">
        <Link
          to="/signals"
          search={(others: object) => ({ ...others, firing: firingId })}
          className="truncate font-medium"
          {...ROW_TARGET}
        >
          {signal}
        </Link>
        {test && <TestBadge />}
      </span>
    ),
  },
  KEY_COLUMN,
  {
    title: "Effect",
    className: "max-md:hidden",
    cell: (firing) => <span className="text-muted">{describeEffect(firing)}</span>,
  },
  {
    title: "Sent by",
    className: "w-40 max-lg:hidden",
    cell: ({ by }) => <span className="text-muted">{by.kind === "run" ? "a run" : describeActor(by)}</span>,
  },
  { title: "When", className: "w-32 max-sm:hidden", cell: ({ at }) => <RelativeTime at={at} className="text-muted" /> },
];

export function Firings() {
  const [{ signal, key, outcome: written }, change] = useFilters("/signals");
  const outcome = EMIT_OUTCOMES.find((known) => known === written);
  const pages = useInfiniteQuery(pagedQuery("GET /api/firings", { query: { signal, key, outcome } }));
  const firings = pages.data?.pages.flatMap((page) => page.firings);
  return (
    <>
      <SignalFilters>
        <FilterSelect
          label="Filter by outcome"
          all="Any outcome"
          options={OUTCOMES}
          value={outcome}
          onChange={(outcome) => change({ outcome })}
        />
      </SignalFilters>
      {!firings ? (
        <Pending query={pages} />
      ) : firings.length > 0 || pages.hasNextPage ? (
        <VirtualTable
          label="Firings"
          columns={COLUMNS}
          rows={firings}
          keyOf={({ firingId }) => firingId}
          pages={pages}
        />
      ) : signal || key || outcome ? (
        <NoMatch what="firing" />
      ) : (
        <EmptyState icon={RadioTower} title="No signal has been emitted yet">
          Each emit is recorded here with whom it reached, or why it reached nobody. Press Emit a signal to try one.
        </EmptyState>
      )}
    </>
  );
}
