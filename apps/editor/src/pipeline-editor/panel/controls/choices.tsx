import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { pipelinesQuery } from "../../../api/queries.ts";
import { ConnectionPicker } from "../../../connections/connection-picker.tsx";
import { Select } from "../../../ui/input.tsx";
import { asText } from "../form/form-model.ts";
import type { ControlProps } from "./control-props.ts";
import { NumberInput } from "./number-input.tsx";

export function NumberControl({ field, value, onChange }: ControlProps) {
  const placeholder = field.placeholder ?? String(field.fallback ?? "");
  return (
    <NumberInput value={typeof value === "number" ? value : undefined} onChange={onChange} placeholder={placeholder} />
  );
}

export function Choice({
  field,
  value,
  onChange,
  options,
}: ControlProps & { options: readonly { value: string; label: string }[] }) {
  return (
    <Select value={asText(value ?? field.fallback)} onChange={({ target }) => onChange(target.value || undefined)}>
      {field.fallback === undefined && !(field.required && value) && (
        <option value="">{field.placeholder ?? "None"}</option>
      )}
      {options.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </Select>
  );
}

export const SelectControl = (props: ControlProps) => (
  <Choice {...props} options={props.field.control.kind === "select" ? props.field.control.options : []} />
);

export const ConnectionControl = ({ value, onChange }: ControlProps) => (
  <ConnectionPicker value={asText(value)} onChange={onChange} />
);

export function PipelineControl(props: ControlProps) {
  const { data: pipelines } = useQuery(pipelinesQuery);
  const chosen = asText(props.value);
  const options = (pipelines ?? [])
    .filter(({ id, archived }) => !archived || id === chosen)
    .map(({ id, name, version }) => ({
      value: id,
      label: `${name} (${id}${version === null ? ", not published" : ""})`,
    }));
  if (chosen && !options.some(({ value }) => value === chosen)) {
    options.push({ value: chosen, label: pipelines ? `${chosen} (does not exist)` : chosen });
  }
  return (
    <>
      <Choice {...props} options={options} />
      {pipelines?.some(({ id }) => id === chosen) && (
        <Link to="/pipelines/$id" params={{ id: chosen }} className="link order-last self-start text-xs">
          Open that pipeline
        </Link>
      )}
    </>
  );
}
