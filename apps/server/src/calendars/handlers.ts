import { notFound } from "@signalbox/model";
import type { Calendar } from "@signalbox/model/calendar";
import type { Handlers } from "../http/handler.ts";
import { pageByName } from "../http/page.ts";
import type { Services } from "../services.ts";

function viewOf(name: string, calendar: Calendar | undefined) {
  if (!calendar) throw notFound("calendar", name);
  return { name, ...calendar };
}

export const calendarHandlers = ({ engine }: Services) =>
  ({
    "GET /api/calendars": async ({ query }) => {
      const { calendars } = await engine.catalog();
      const { items, next } = pageByName(calendars.keys(), query, String, (name) => calendars.get(name));
      return { calendars: items.map((name) => viewOf(name, calendars.get(name))), next };
    },
    "GET /api/calendars/:name": async ({ params: { name } }) =>
      viewOf(name, (await engine.catalog()).calendars.get(name)),
    "PUT /api/calendars/:name": async ({ params: { name }, body, act }) => {
      await engine.recording(act).setCalendar(name, body);
      return viewOf(name, body);
    },
    "DELETE /api/calendars/:name": ({ params: { name }, act }) => engine.recording(act).deleteCalendar(name),
  }) satisfies Handlers;
