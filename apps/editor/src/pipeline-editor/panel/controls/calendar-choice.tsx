import { Fault, type Json, workingDurationSchema } from "@signalbox/model";
import { type Calendars, endOf } from "@signalbox/model/calendar";
import { useQuery } from "@tanstack/react-query";
import { calendarMap, calendarsQuery } from "../../../api/queries.ts";
import { FilterSelect } from "../../../ui/filter-select.tsx";

interface CalendarChoiceProps {
  label: string;
  duration: Json | undefined;
  calendar: string;
  onChange(calendar: string | undefined): void;
}

function previewOf(written: Json | undefined, calendars: Calendars): string | undefined {
  const duration = workingDurationSchema.safeParse(written).data;
  const timeZone = calendars.get(duration?.calendar ?? "")?.timezone;
  if (!duration || !timeZone) return undefined;
  try {
    const end = new Date(endOf(duration, Date.now(), calendars));
    const date = end.toLocaleString(undefined, { dateStyle: "full", timeStyle: "short", timeZone });
    return `From now, that is ${date} (${timeZone}).`;
  } catch (thrown) {
    if (!(thrown instanceof Fault)) throw thrown;
    return thrown.message;
  }
}

/** Whether a duration counts all time or a calendar's. It is shown once the server has a calendar. */
export function CalendarChoice({ label, duration, calendar, onChange }: CalendarChoiceProps) {
  const calendars = useQuery(calendarsQuery).data ?? [];
  if (calendars.length === 0 && !calendar) return null;
  const preview = previewOf(duration, calendarMap(calendars));
  return (
    <div className="col-span-2 flex flex-col gap-1.5">
      <FilterSelect
        label={`${label} calendar`}
        all="Around the clock"
        className="w-full"
        value={calendar || undefined}
        options={calendars.map(({ name }) => ({ value: name, label: `Working time: ${name}` }))}
        onChange={onChange}
      />
      {preview && <p className="text-muted text-xs">{preview}</p>}
    </div>
  );
}
