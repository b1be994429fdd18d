import { localZone, nextScheduleTime, type ScheduleConfig, zoneNames } from "@signalbox/nodes";
import { useMemo } from "react";
import { asText } from "../form/form-model.ts";
import { Combobox } from "./combobox.tsx";
import type { ControlProps } from "./control-props.ts";

const COMMON = [
  { value: "*/5 * * * *", label: "Every 5 minutes" },
  { value: "0 * * * *", label: "Every hour" },
  { value: "0 9 * * *", label: "Every day at 9:00" },
  { value: "0 9 * * MON-FRI", label: "Weekdays at 9:00" },
  { value: "0 9 * * MON", label: "Mondays at 9:00" },
  { value: "0 0 1 * *", label: "On the first of each month" },
].map((option) => ({ ...option, detail: option.value }));

const TIMES_SHOWN = 5;

/** The next times, in the schedule's own zone. None if it is not valid, which its problems explain. */
function comingTimes(schedule: ScheduleConfig, now: number): string[] {
  try {
    const format = new Intl.DateTimeFormat(undefined, {
      timeZone: schedule.timezone,
      timeZoneName: "short",
      weekday: "short",
      day: "numeric",
      month: "short",
      year: "numeric",
      hour: "2-digit",
      minute: "2-digit",
      second: schedule.cron.trim().split(/\s+/).length > 5 ? "2-digit" : undefined,
    });
    const times: string[] = [];
    for (let at = nextScheduleTime(schedule, now); at !== null; at = nextScheduleTime(schedule, at)) {
      if (times.push(format.format(at)) === TIMES_SHOWN) break;
    }
    return times;
  } catch {
    return [];
  }
}

export function CronControl({ field, value, onChange, siblings }: ControlProps) {
  const [cron, timezone] = [asText(value), asText(siblings.timezone)];
  const times = useMemo(() => comingTimes({ cron, timezone }, Date.now()), [cron, timezone]);
  return (
    <>
      <Combobox
        value={cron}
        onChange={(text) => onChange(text || undefined)}
        options={COMMON}
        placeholder={field.placeholder}
      />
      {times.length > 0 && (
        <div className="order-last mt-1 rounded-lg border bg-sunken px-3 py-2 text-xs">
          <p className="mb-1 font-medium">Next times</p>
          <ol aria-label="Next times" className="flex flex-col gap-0.5 text-muted tabular-nums">
            {times.map((time) => (
              <li key={time}>{time}</li>
            ))}
          </ol>
        </div>
      )}
    </>
  );
}

export function TimezoneControl({ value, onChange }: ControlProps) {
  const options = useMemo(() => {
    const here = localZone();
    const zones = new Set([here, "UTC", ...zoneNames()]);
    return [...zones].map((zone) => ({ value: zone, detail: zone === here ? "your time zone" : undefined }));
  }, []);
  return (
    <Combobox
      value={asText(value)}
      onChange={(text) => onChange(text || undefined)}
      options={options}
      placeholder="Type a city"
    />
  );
}
