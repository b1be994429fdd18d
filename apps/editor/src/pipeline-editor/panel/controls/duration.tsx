import { asObject, DURATION_UNITS, type Json } from "@signalbox/model";
import { useState } from "react";
import { ValueField } from "../../../expression-field/expression-field.tsx";
import { Select } from "../../../ui/input.tsx";
import { asText } from "../form/form-model.ts";
import { CalendarChoice } from "./calendar-choice.tsx";
import type { ControlProps } from "./control-props.ts";
import { NumberInput } from "./number-input.tsx";

type DurationProps = Pick<ControlProps, "field" | "value" | "onChange" | "expression" | "autoFocus">;

export function DurationControl({ field, value, onChange, expression, autoFocus }: DurationProps) {
  const [stored, fallback] = [asObject(value), asObject(field.fallback)];
  // A duration with no amount is not stored, but its unit and calendar must outlast the retyping of the number.
  const [lastUnit, setLastUnit] = useState(asText(fallback.unit) || "minutes");
  const unit = asText(stored.unit) || lastUnit;
  if (unit !== lastUnit) setLastUnit(unit);

  const [lastCalendar, setLastCalendar] = useState<Json>();
  const calendar = value === undefined ? lastCalendar : stored.calendar;
  if (calendar !== lastCalendar) setLastCalendar(calendar);

  function change(amount: Json | undefined, changed: { unit?: string; calendar?: Json } = {}) {
    const { calendar: name, ...rest } = { unit, calendar, ...changed };
    onChange(amount === undefined ? undefined : { value: amount, ...rest, ...(name && { calendar: name }) });
  }
  const placeholder =
    fallback.value === undefined
      ? field.placeholder
      : `${fallback.value}${unit === fallback.unit ? "" : ` ${fallback.unit}`}`;
  return (
    <div className={expression ? "flex flex-col gap-2" : "grid grid-cols-2 gap-2"}>
      {expression ? (
        <ValueField
          value={stored.value}
          onChange={(amount) => change(amount)}
          autoFocus={autoFocus}
          multiline={false}
          placeholder="{{ … }}"
        />
      ) : (
        <NumberInput
          min={0}
          value={typeof stored.value === "number" ? stored.value : undefined}
          onChange={(amount) => change(amount)}
          placeholder={placeholder}
        />
      )}
      <Select
        aria-label={`${field.label} unit`}
        value={unit}
        onChange={({ target }) => {
          setLastUnit(target.value);
          change(stored.value ?? fallback.value, { unit: target.value });
        }}
      >
        {DURATION_UNITS.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </Select>
      {field.control.kind === "duration" && field.control.working && (
        <CalendarChoice
          label={field.label}
          duration={value}
          calendar={asText(calendar)}
          onChange={(name) => {
            setLastCalendar(name);
            change(stored.value ?? fallback.value, { calendar: name });
          }}
        />
      )}
    </div>
  );
}
