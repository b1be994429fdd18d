import { z } from "zod";
import { calendarSchema } from "../calendar.ts";
import { nameSchema } from "../names.ts";
import { page, pageQuery, type Routes } from "./route.ts";

const params = z.object({ name: nameSchema });
const namedCalendarSchema = z.object({ name: z.string(), ...calendarSchema.shape });
export type NamedCalendar = z.infer<typeof namedCalendarSchema>;

export const calendarRoutes = {
  "GET /api/calendars": {
    name: "listCalendars",
    scope: "read",
    summary: "List calendars, by name",
    query: pageQuery({}),
    reply: page({ calendars: z.array(namedCalendarSchema) }),
  },
  "GET /api/calendars/:name": {
    name: "getCalendar",
    scope: "read",
    summary: "Get a calendar",
    params,
    reply: namedCalendarSchema,
  },
  "PUT /api/calendars/:name": {
    name: "setCalendar",
    scope: "edit",
    summary: "Set a calendar of working time",
    description: "Deadlines that have been worked out already stay as they are.",
    params,
    body: calendarSchema,
    reply: namedCalendarSchema,
  },
  "DELETE /api/calendars/:name": {
    name: "deleteCalendar",
    scope: "edit",
    summary: "Delete a calendar",
    description: "It is refused while a published pipeline's timeout or budget counts by it.",
    params,
  },
} as const satisfies Routes;
