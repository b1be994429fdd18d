import type { NamedCalendar } from "@signalbox/model/api";
import { calendarSchema, OFFICE_HOURS, WEEKDAYS } from "@signalbox/model/calendar";
import { localZone, zoneNames } from "@signalbox/nodes";
import { useState } from "react";
import { api } from "../api/client.ts";
import { useSaving } from "../api/use-saving.ts";
import { Callout } from "../ui/callout.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { Field } from "../ui/field.tsx";
import { Input, Select, Textarea } from "../ui/input.tsx";

const NAMES = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
export const DAY_NAMES = WEEKDAYS.map((day, index) => [day, NAMES[index] as string] as const);

const itemsIn = (text = "") => text.match(/[^\s,;]+/g) ?? [];
/** People also type 9:00 – 17:00. */
const spansIn = (text = "") => itemsIn(text.replace(/\s*[-–]\s*/g, "-").replace(/\b\d:/g, "0$&"));

interface CalendarDialogProps {
  current?: NamedCalendar;
  taken: string[];
  onClose(): void;
}

export function CalendarDialog({ current, taken, onClose }: CalendarDialogProps) {
  const [typedName, setName] = useState("");
  const [timezone, setTimezone] = useState(current?.timezone ?? localZone);
  const [zones] = useState(() => [...new Set([timezone, "UTC", ...zoneNames()])]);
  const [days, setDays] = useState(() =>
    Object.fromEntries(WEEKDAYS.map((day) => [day, (current?.hours ?? OFFICE_HOURS)[day]?.join(", ") ?? ""])),
  );
  const [holidays, setHolidays] = useState(current?.holidays?.join("\n") ?? "");
  const [isChecked, setChecked] = useState(false);
  const name = current?.name ?? typedName.trim();
  const hours = Object.fromEntries(WEEKDAYS.map((day) => [day, spansIn(days[day])]));
  const { data: body, error } = calendarSchema.safeParse({ timezone, hours, holidays: itemsIn(holidays) });
  const issueAt = (...path: string[]) =>
    isChecked
      ? error?.issues.find((issue) => issue.path.filter((step) => typeof step === "string").join() === path.join())
      : undefined;
  const faultAt = (...path: string[]) => issueAt(...path) && `It ${issueAt(...path)?.message}.`;
  const wrongDate = issueAt("holidays");
  const saving = useSaving(
    (body: Omit<NamedCalendar, "name">) => api.request("PUT /api/calendars/:name", { params: { name }, body }),
    onClose,
  );
  return (
    <ConfirmDialog
      size="md"
      title={current ? `Edit ${name}` : "New calendar"}
      description={current && "Waits that are open keep their deadlines."}
      confirmLabel="Save"
      busy={saving.isPending}
      error={saving.error}
      onConfirm={() => (body ? saving.mutate(body) : setChecked(true))}
      onOpenChange={onClose}
    >
      <div className="grid gap-3 sm:grid-cols-2">
        <Field label="Name">
          <Input
            required
            pattern=".*\S.*"
            placeholder="office"
            disabled={current !== undefined}
            value={current?.name ?? typedName}
            onChange={({ target }) => setName(target.value)}
          />
        </Field>
        <Field label="Time zone">
          <Select value={timezone} onChange={({ target }) => setTimezone(target.value)}>
            {zones.map((zone) => (
              <option key={zone}>{zone}</option>
            ))}
          </Select>
        </Field>
        {DAY_NAMES.map(([day, label]) => (
          <Field key={day} label={label} error={faultAt("hours", day)}>
            <Input
              placeholder="Closed"
              value={days[day]}
              onChange={({ target }) => setDays({ ...days, [day]: target.value })}
            />
          </Field>
        ))}
        <p className="self-end text-faint text-xs">For a break, give two spans: 09:00-12:00, 13:00-17:00.</p>
      </div>
      <Field
        label="Holidays"
        optional
        hint="One date on each line."
        error={wrongDate && `${itemsIn(holidays)[Number(wrongDate.path[1])] ?? "The list"} ${wrongDate.message}.`}
      >
        <Textarea placeholder="2030-12-25" value={holidays} onChange={({ target }) => setHolidays(target.value)} />
      </Field>
      {issueAt("hours") && <Callout tone="danger">{faultAt("hours")}</Callout>}
      {!current && taken.includes(name) && !saving.isPending && (
        <Callout tone="warning">A calendar has this name already. Saving replaces it.</Callout>
      )}
    </ConfirmDialog>
  );
}
