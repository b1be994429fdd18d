import { FilterSelect } from "../ui/filter-select.tsx";
import { Input } from "../ui/input.tsx";
import { useFilters } from "../ui/use-filters.ts";
import { PERIODS } from "./run-filters.ts";

const RANGE = "range";
const OPTIONS = [...PERIODS, { value: RANGE, label: "Between…" }];

/** The URL holds UTC, so that a link means the same to everyone. The control shows local time. */
function toLocal(time: string | undefined): string {
  const date = new Date(time ?? "");
  return Number.isNaN(date.getTime())
    ? ""
    : new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

export function TimeFilter() {
  const [filters, change] = useFilters("/runs");
  const within = filters.within ?? (filters.from || filters.to ? RANGE : undefined);
  const bound = (name: "from" | "to", label: string) => (
    <Input
      type="datetime-local"
      aria-label={label}
      max="9999-01-01T00:00"
      className="w-48"
      defaultValue={toLocal(filters[name])}
      onChange={({ target }) => change({ within, [name]: new Date(target.value).toJSON() ?? undefined })}
    />
  );
  return (
    <>
      <FilterSelect
        label="Started"
        all="Any time"
        options={OPTIONS}
        className="w-34 max-sm:min-w-32 max-sm:flex-1"
        value={within}
        onChange={(within) => change({ within, from: undefined, to: undefined })}
      />
      {within === RANGE && (
        <span className="flex items-center gap-2 text-muted">
          {bound("from", "Started after")} and {bound("to", "Started before")}
        </span>
      )}
    </>
  );
}
