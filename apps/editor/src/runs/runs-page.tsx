import { RUN_STATUSES } from "@signalbox/model";
import { useInfiniteQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { History, SearchX } from "lucide-react";
import { useCan } from "../api/queries.ts";
import { pagedQuery } from "../api/route-query.ts";
import { PipelineFilter } from "../pipelines/pipeline-filter.tsx";
import { RunLink } from "../run/run-link.tsx";
import { buttonClass } from "../ui/button.tsx";
import { EmptyState, Pending } from "../ui/empty-state.tsx";
import { FilterSelect } from "../ui/filter-select.tsx";
import { formatDateTime } from "../ui/format.ts";
import { Page, PageHeader, Toolbar } from "../ui/page.tsx";
import { RUN_STATUS_LOOKS } from "../ui/run-status.tsx";
import { SearchBox } from "../ui/search-box.tsx";
import { useFilters } from "../ui/use-filters.ts";
import { VirtualTable } from "../ui/virtual-table.tsx";
import { BulkActions } from "./bulk-actions.tsx";
import { RUN_COLUMNS } from "./run-columns.tsx";
import { RunCount } from "./run-count.tsx";
import { useRunFilters, WAITING_TIMES } from "./run-filters.ts";
import { OtherLeads, WhyStuck } from "./search-findings.tsx";
import { TimeFilter } from "./time-filter.tsx";

const STATUSES = RUN_STATUSES.map((value) => ({ value, label: RUN_STATUS_LOOKS[value].label }));

export function RunsPage() {
  const [, change] = useFilters("/runs");
  const filters = useRunFilters();
  const { q, pipeline, status, parent } = filters;
  const pages = useInfiniteQuery(pagedQuery("GET /api/runs", { query: filters }));
  const runs = pages.data?.pages.flatMap((page) => page.runs);
  const filtered = Object.values(filters).some((value) => value !== undefined);
  return (
    <Page title="Runs">
      <PageHeader title="Runs">{useCan("operate") && <BulkActions filters={filters} />}</PageHeader>
      <Toolbar>
        <SearchBox
          label="Search runs"
          placeholder="Run id, key, tag or metadata value"
          className="w-72 max-sm:w-full"
          value={q}
          onSearch={(q) => change({ q })}
        />
        <PipelineFilter value={pipeline} onChange={(pipeline) => change({ pipeline })} />
        <FilterSelect
          label="Status"
          all="Any status"
          options={STATUSES}
          className="w-32 max-sm:min-w-32 max-sm:flex-1"
          value={status}
          onChange={(status) => change({ status })}
        />
        <TimeFilter />
        <FilterSelect
          label="Waiting time"
          all="Any waiting time"
          options={WAITING_TIMES}
          className="w-48 max-sm:min-w-32 max-sm:flex-1"
          value={filters.waitingLongerThan}
          onChange={(waited) => change({ waited })}
        />
        {parent && (
          <span className="text-muted">
            Children of <RunLink id={parent} />
          </span>
        )}
        {filters.endedFrom && <span className="text-muted">Ended since {formatDateTime(filters.endedFrom)}</span>}
        {filters.tests === false && <span className="text-muted">No test runs</span>}
        {filtered && (
          <Link to="/runs" activeOptions={{ exact: true }} className={buttonClass({ variant: "ghost" })}>
            Clear filters
          </Link>
        )}
        <RunCount filters={filters} />
      </Toolbar>
      {q && runs && !pages.isPlaceholderData && <WhyStuck runs={runs} />}
      {!runs ? (
        <Pending query={pages} />
      ) : runs.length > 0 || pages.hasNextPage ? (
        <VirtualTable label="Runs" columns={RUN_COLUMNS} rows={runs} keyOf={({ runId }) => runId} pages={pages} />
      ) : filtered ? (
        <EmptyState icon={SearchX} title="No run matches" action={q && <OtherLeads q={q} />}>
          {q
            ? "A search finds a whole run id, key, tag or metadata value, exactly as it is written."
            : "Try fewer filters."}
        </EmptyState>
      ) : (
        <EmptyState
          icon={History}
          title="No runs yet"
          action={
            <Link to="/pipelines" className={buttonClass()}>
              Go to pipelines
            </Link>
          }
        >
          Open a published pipeline and press Run. Each run shows here as it starts.
        </EmptyState>
      )}
    </Page>
  );
}
