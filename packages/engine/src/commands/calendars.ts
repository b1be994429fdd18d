import { Fault, notFound } from "@signalbox/model";
import type { Calendar } from "@signalbox/model/calendar";
import type { Command } from "../state/run-batch.ts";
import { changeCatalog } from "./change-catalog.ts";

export const setCalendar =
  (name: string, calendar: Calendar): Command<void> =>
  (read) =>
    changeCatalog(read, "calendar", name, calendar);

/** A step that misses its calendar fails and can be retried. A run that misses it for its own limits would never start. */
export const deleteCalendar =
  (name: string): Command<void> =>
  (read) => {
    if (!read.catalog.calendars.has(name)) throw notFound("calendar", name);
    for (const { id, archived, settings } of read.catalog.pipelines.values()) {
      if (!archived && [settings.timeout?.calendar, settings.budget?.calendar].includes(name))
        throw new Fault("calendar-in-use", `The timeout or budget of the pipeline "${id}" counts by it.`, 409);
    }
    return changeCatalog(read, "calendar", name, null);
  };
