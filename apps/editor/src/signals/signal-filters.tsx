import { useQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { signalsQuery } from "../api/queries.ts";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { Mono, None } from "../ui/facts.tsx";
import { FilterSelect } from "../ui/filter-select.tsx";
import { Toolbar } from "../ui/page.tsx";
import { SearchBox } from "../ui/search-box.tsx";
import { useFilters } from "../ui/use-filters.ts";
import type { Column } from "../ui/virtual-table.tsx";

export function SignalFilter() {
  const [{ signal }, change] = useFilters("/signals");
  const options = (useQuery(signalsQuery).data ?? []).map(({ name }) => ({ value: name, label: name }));
  return (
    <FilterSelect
      label="Filter by signal"
      all="All signals"
      options={options}
      value={signal}
      onChange={(signal) => change({ signal })}
    />
  );
}

/** The filters that firings and saved signals share. */
export function SignalFilters({ children }: { children?: ReactNode }) {
  const [{ key }, change] = useFilters("/signals");
  return (
    <Toolbar>
      <SearchBox
        label="Search by key"
        placeholder="Search by key (Signal ID)"
        className="w-72 max-sm:w-full"
        value={key}
        onSearch={(key) => change({ key })}
      />
      <SignalFilter />
      {children}
    </Toolbar>
  );
}

export function NoMatch({ what }: { what: string }) {
  const [, change] = useFilters("/signals");
  const clear = (
    <Button onClick={() => change({ signal: undefined, key: undefined, outcome: undefined })}>Clear filters</Button>
  );
  return (
    <EmptyState icon={SearchX} title={`No ${what} matches`} action={clear}>
      A key is matched whole and exactly.
    </EmptyState>
  );
}

export const KEY_COLUMN: Column<{ key: string | null }> = {
  title: "Key",
  cell: ({ key }) => (key === null ? <None /> : <Mono>{key}</Mono>),
};
