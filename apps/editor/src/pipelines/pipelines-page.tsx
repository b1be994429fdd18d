import type { PipelineSummary } from "@signalbox/model/api";
import { useQuery } from "@tanstack/react-query";
import { Plus, SearchX, Workflow } from "lucide-react";
import { Suspense, useState } from "react";
import { pipelinesQuery, useCan } from "../api/queries.ts";
import { Button } from "../ui/button.tsx";
import { EmptyState, Pending } from "../ui/empty-state.tsx";
import { FilterSelect } from "../ui/filter-select.tsx";
import { plural } from "../ui/format.ts";
import { lazyExport } from "../ui/lazy-export.ts";
import { Page, PageHeader, Toolbar } from "../ui/page.tsx";
import { SearchBox } from "../ui/search-box.tsx";
import { useFilters } from "../ui/use-filters.ts";
import { VirtualTable } from "../ui/virtual-table.tsx";
import { ImportButton } from "./import-button.tsx";
import { PIPELINE_COLUMNS } from "./pipeline-columns.tsx";

const NewPipelineDialog = lazyExport(
  () => import("./new-pipeline-dialog.tsx"),
  (module) => module.NewPipelineDialog,
);

const STANDINGS: { value: string; label: string; fits: (pipeline: PipelineSummary) => boolean }[] = [
  { value: "published", label: "Published", fits: ({ version, archived }) => Boolean(version) && !archived },
  { value: "draft", label: "Drafts", fits: ({ version, archived }) => !version && !archived },
  { value: "halted", label: "Halted", fits: ({ halted, archived }) => halted && !archived },
  { value: "archived", label: "Archived", fits: ({ archived }) => archived },
];

export function PipelinesPage() {
  const [{ q, show }, change] = useFilters("/pipelines");
  const [creating, setCreating] = useState(false);
  const pipelines = useQuery(pipelinesQuery);
  const edits = useCan("edit");
  const fits = STANDINGS.find(({ value }) => value === show)?.fits ?? (({ archived }) => !archived);
  const rows = pipelines.data
    ?.filter(
      (pipeline) =>
        fits(pipeline) &&
        `${pipeline.name}\n${pipeline.id}\n${pipeline.description}`.toLowerCase().includes(q?.toLowerCase() ?? ""),
    )
    .sort((a, b) => a.name.localeCompare(b.name));
  const newButton = edits && (
    <Button variant="primary" icon={Plus} onClick={() => setCreating(true)}>
      New pipeline
    </Button>
  );
  return (
    <Page title="Pipelines">
      <PageHeader title="Pipelines">
        {edits && <ImportButton />}
        {newButton}
      </PageHeader>
      <Toolbar>
        <SearchBox label="Search pipelines" className="w-72 max-sm:flex-1" value={q} onSearch={(q) => change({ q })} />
        <FilterSelect
          label="Status"
          all="Not archived"
          options={STANDINGS}
          className="w-36"
          value={show}
          onChange={(show) => change({ show })}
        />
        {rows && <span className="ml-auto text-faint text-xs max-sm:hidden">{plural(rows.length, "pipeline")}</span>}
      </Toolbar>
      {!rows ? (
        <Pending query={pipelines} />
      ) : rows.length > 0 ? (
        <VirtualTable label="Pipelines" columns={PIPELINE_COLUMNS} rows={rows} keyOf={({ id }) => id} />
      ) : q || show ? (
        <EmptyState
          icon={SearchX}
          title="No pipeline matches"
          action={<Button onClick={() => change({ q: undefined, show: undefined })}>Clear filters</Button>}
        />
      ) : (
        <EmptyState icon={Workflow} title="No pipelines yet">
          A pipeline is a graph of steps that can wait for signals. Press New pipeline to draw one, or to start from a
          template.
        </EmptyState>
      )}
      <Suspense>{creating && <NewPipelineDialog onClose={() => setCreating(false)} />}</Suspense>
    </Page>
  );
}
