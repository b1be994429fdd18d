import { type Calendar, OFFICE_HOURS } from "@signalbox/model/calendar";
import { calendarsNamedBy } from "@signalbox/nodes";
import { filesInPlay, type Subject } from "./subject.ts";

const SAMPLE_CALENDAR: Calendar = { timezone: "UTC", hours: OFFICE_HOURS };
/** In a file's JSON text, a call whose unit and calendar are written out. */
const WORKING_ADD = /workingAdd\([^}]{0,500}?(?:second|minute|hour|day|week)s?\\?["']\s*,\s*\\?["']([^"'\\]+)/g;

/** The calendars that the pipelines in play name: the server's where it has them, and else a sample. */
export function calendarsInPlay(subject: Subject): Record<string, Calendar> {
  const names = [...filesInPlay(subject).values()].flatMap(({ nodes, settings }) => [
    ...calendarsNamedBy(nodes, subject.registry),
    ...[settings?.timeout, settings?.budget].flatMap((limit) => limit?.calendar ?? []),
    ...Array.from(JSON.stringify(nodes).matchAll(WORKING_ADD), ([, name = ""]) => name),
  ]);
  return Object.fromEntries(names.map((name) => [name, subject.calendars?.get(name) ?? SAMPLE_CALENDAR]));
}

export const ANY_CALENDAR = { get: () => SAMPLE_CALENDAR };
