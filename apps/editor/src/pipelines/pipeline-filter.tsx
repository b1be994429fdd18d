import { useQuery } from "@tanstack/react-query";
import { pipelinesQuery } from "../api/queries.ts";
import { FilterSelect } from "../ui/filter-select.tsx";

export function PipelineFilter(props: { value: string | undefined; onChange: (id: string | undefined) => void }) {
  const options = (useQuery(pipelinesQuery).data ?? [])
    .map(({ id, name }) => ({ value: id, label: name || id }))
    .sort((a, b) => a.label.localeCompare(b.label));
  return (
    <FilterSelect
      label="Pipeline"
      all="All pipelines"
      options={options}
      className="w-48 max-sm:min-w-32 max-sm:flex-1"
      {...props}
    />
  );
}
