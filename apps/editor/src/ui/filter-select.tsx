import { Select } from "./input.tsx";

interface FilterSelectProps {
  label: string;
  /** Names the choice that filters nothing out. */
  all: string;
  value: string | undefined;
  options: readonly { value: string; label: string }[];
  onChange: (value: string | undefined) => void;
  className?: string;
}

export function FilterSelect({
  label,
  all,
  value,
  options,
  onChange,
  className = "w-40 max-sm:min-w-32 max-sm:flex-1",
}: FilterSelectProps) {
  const unlisted = value !== undefined && !options.some((option) => option.value === value);
  return (
    <Select
      aria-label={label}
      className={className}
      value={value ?? ""}
      onChange={(event) => onChange(event.target.value || undefined)}
    >
      <option value="">{all}</option>
      {unlisted && <option value={value}>{value}</option>}
      {options.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </Select>
  );
}
