import type { Json } from "@signalbox/model";
import type { ReactNode } from "react";
import { RemoveButton, RowFault, RowName } from "../expression-field/row-parts.tsx";
import type { NamedRow } from "../expression-field/use-named-rows.ts";
import { Select } from "../ui/input.tsx";
import { Checkbox } from "../ui/toggle.tsx";

export interface Typing {
  type: string;
  list: boolean;
  optional: boolean;
}

interface TypedRowProps extends Typing {
  row: NamedRow<Json>;
  /** What a screen reader calls it, such as "Parameter 2". */
  label: string;
  /** The `<option>`s of its type. */
  types: ReactNode;
  onChange(change: Partial<Typing>): void;
}

/** A parameter of a signal or a field of a Model. It takes one line where there is room, and two in the side panel. */
export function TypedRow({ row, label, types, type, list, optional, onChange }: TypedRowProps) {
  return (
    <fieldset aria-label={label} className="@container min-w-0">
      <div className="grid @md:grid-cols-[1fr_9rem_auto_auto] grid-cols-[1fr_6.25rem_auto] items-center gap-1.5">
        <RowName row={row} label={`${label} name`} />
        <Select aria-label={`${label} type`} value={type} onChange={({ target }) => onChange({ type: target.value })}>
          {types}
        </Select>
        <div className="@max-md:col-span-full @max-md:row-start-2 flex gap-4 @md:px-2 px-0.5 text-muted text-xs leading-5">
          <Checkbox label="List" checked={list} onCheckedChange={(checked) => onChange({ list: checked })} />
          <Checkbox
            label="Optional"
            checked={optional}
            onCheckedChange={(checked) => onChange({ optional: checked })}
          />
        </div>
        <RemoveButton what={row.name || label} onClick={row.remove} />
        <RowFault row={row} />
      </div>
    </fieldset>
  );
}

export const optionsOf = (names: readonly string[]) =>
  names.map((name) => (
    <option key={name} value={name}>
      {name}
    </option>
  ));
