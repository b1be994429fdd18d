import { properZone } from "@signalbox/model/time";
import cronstrue from "cronstrue";
import { z } from "zod";
import { defineNode, type SummaryPart } from "../../definition.ts";
import { noPins, outputPins, TEXT, triggerPins } from "../../parts/pins.ts";
import { brief } from "../../parts/summary.ts";
import { textOf } from "../../parts/written.ts";
import { plainCron } from "./cron-dialects.ts";
import { nextScheduleTime, type ScheduleConfig } from "./times.ts";

const SHAPE = "must have five fields (minute, hour, day, month, weekday), or six with seconds first";

function cronFault(cron: string): string | undefined {
  // croner would take a date for a job that runs once.
  if (cron.includes(":")) return SHAPE;
  try {
    return nextScheduleTime({ cron, timezone: "UTC" }, 0) === null ? "names a day that never comes" : undefined;
  } catch (error) {
    const { field, value } = error as { field?: string; value?: string };
    return field ? `cannot have "${value}" as its ${field === "dayOfWeek" ? "weekday" : field}` : SHAPE;
  }
}

function inWords(cron = ""): SummaryPart[] {
  try {
    const words = cronstrue.toString(plainCron(cron), { use24HourTimeFormat: true });
    return ["Start ", { strong: words.charAt(0).toLowerCase() + words.slice(1) }];
  } catch {
    return ["Start at ", brief(cron)];
  }
}

export const schedule = defineNode({
  type: "schedule",
  title: "Schedule",
  family: "trigger",
  icon: "calendar-clock",
  help: "Starts a run at set times. After downtime, one run catches up.",
  initial: { id: "tick", config: { cron: "0 9 * * *", timezone: "UTC" } },
  schema: z.strictObject({
    cron: z.string().superRefine((cron, context) => {
      const message = cronFault(cron);
      if (message) context.addIssue({ code: "custom", message });
    }),
    timezone: z.string().refine(properZone, "must be the name of a zone, such as Europe/Berlin or UTC"),
  }),
  fields: {
    cron: {
      label: "Cron",
      control: { kind: "cron" },
      help: "Minute, hour, day, month and weekday, with seconds before them if you need those.",
      placeholder: "0 9 * * MON-FRI",
      literal: true,
    },
    timezone: {
      label: "Time zone",
      control: { kind: "timezone" },
      help: "A set time of day fires once on both days that the clocks change. A pattern with * or a step in its time follows real time.",
      literal: true,
    },
  },
  trigger: {
    kind: "schedule",
    invitation: "On a timetable",
    nextTime: (config, after) => nextScheduleTime(config as unknown as ScheduleConfig, after),
  },
  pins: triggerPins,
  inputs: noPins,
  outputs: () => outputPins({ scheduledAt: TEXT }),
  summary: ({ cron, timezone }) => [...inWords(textOf(cron)), ` · ${textOf(timezone) ?? "…"}`],
});
