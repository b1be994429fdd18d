import { asObject, DURATION_UNITS, type Json } from "@signalbox/model";
import { useState } from "react";
import { ValueField } from "../../../expression-field/expression-field.tsx";
import { Select } from "../../../ui/input.tsx";
import { asText } from "../form/form-model.ts";
import type { ControlProps } from "./control-props.ts";
import { NumberInput } from "./number-input.tsx";

type DurationProps = Pick<ControlProps, "field" | "value" | "onChange" | "expression" | "autoFocus">;

export function DurationControl({ field, value, onChange, expression, autoFocus }: DurationProps) {
  const [stored, fallback] = [asObject(value), asObject(field.fallback)];
  // A duration with no amount is not stored, but its unit must outlast the retyping of the number.
  const [lastUnit, setLastUnit] = useState(asText(fallback.unit) || "minutes");
  const unit = asText(stored.unit) || lastUnit;
  if (unit !== lastUnit) setLastUnit(unit);

  const change = (amount: Json | undefined, to = unit) =>
    onChange(amount === undefined ? undefined : { value: amount, unit: to });
  const placeholder =
    fallback.value === undefined
      ? field.placeholder
      : `${fallback.value}${unit === fallback.unit ? "" : ` ${fallback.unit}`}`;
  return (
    <div className={expression ? "flex flex-col gap-2" : "grid grid-cols-2 gap-2"}>
      {expression ? (
        <ValueField
          value={stored.value}
          onChange={change}
          autoFocus={autoFocus}
          multiline={false}
          placeholder="{{ … }}"
        />
      ) : (
        <NumberInput
          min={0}
          value={typeof stored.value === "number" ? stored.value : undefined}
          onChange={change}
          placeholder={placeholder}
        />
      )}
      <Select
        aria-label={`${field.label} unit`}
        value={unit}
        onChange={({ target }) => {
          setLastUnit(target.value);
          change(stored.value ?? fallback.value, target.value);
        }}
      >
        {DURATION_UNITS.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </Select>
    </div>
  );
}
