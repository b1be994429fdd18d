import { asObject } from "@signalbox/model";
import { ValueField } from "../../../expression-field/expression-field.tsx";
import { AddButton, RemoveButton, RowFault, RowName } from "../../../expression-field/row-parts.tsx";
import { useNamedRows } from "../../../expression-field/use-named-rows.ts";
import { useDeclaredNames } from "../form/use-declared-names.ts";
import type { ControlProps } from "./control-props.ts";

export function MapControl({ field, path, value, onChange }: ControlProps) {
  const { rows, add } = useNamedRows(
    asObject(value),
    (map) => onChange(Object.keys(map).length > 0 ? map : undefined),
    undefined,
    useDeclaredNames(path),
  );
  return (
    <>
      {rows.map((row, index) => (
        <div key={row.key} className="grid grid-cols-[1fr_auto] gap-1 rounded-lg border bg-sunken p-1.5 pr-1">
          <RowName row={row} label={`${field.label} name ${index + 1}`} className="font-medium" />
          <RowFault row={row} />
          <div className="col-start-1 flex min-w-0">
            <ValueField
              aria-label={`${field.label} value ${index + 1}`}
              placeholder="value"
              blank=""
              value={row.value}
              onChange={(next = "") => row.setValue(next)}
            />
          </div>
          {/* Beside the name, but after the value, where Tab from the name must lead. */}
          <div className="col-start-2 row-start-1">
            <RemoveButton what={row.name || "this row"} onClick={row.remove} />
          </div>
        </div>
      ))}
      <AddButton onClick={() => add("")}>{"addLabel" in field.control && field.control.addLabel}</AddButton>
    </>
  );
}
