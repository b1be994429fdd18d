import type { Calendar } from "@signalbox/model/calendar";
import { Command } from "commander";
import { type ConnectionOptions, clientCommand, connect } from "./connection.ts";
import { deleteCommand } from "./delete-command.ts";
import { readJsonFile } from "./files.ts";
import { examples } from "./help.ts";
import { print, printJson, printTable } from "./terminal.ts";

const set = clientCommand("set")
  .description("set a calendar from a JSON file")
  .argument("<name>")
  .argument("<file>", "with timezone, hours and holidays")
  .addHelpText("after", examples("signalbox calendar set office office.json"))
  .action(async (name: string, file: string, options: ConnectionOptions) => {
    const body = (await readJsonFile(file)) as Calendar;
    const stored = await connect(options).request("PUT /api/calendars/:name", { params: { name }, body });
    if (options.json) printJson(stored);
    else print(`Set the calendar ${name}.`);
  });

const get = clientCommand("get")
  .description("print a calendar as the file that sets it")
  .argument("<name>")
  .addHelpText("after", examples("signalbox calendar get office > office.json"))
  .action(async (name: string, options: ConnectionOptions) => {
    const { name: _, ...calendar } = await connect(options).request("GET /api/calendars/:name", { params: { name } });
    printJson(calendar);
  });

const list = clientCommand("list")
  .description("list calendars")
  .addHelpText("after", examples("signalbox calendar list"))
  .action(async (options: ConnectionOptions) => {
    const calendars = await connect(options).list("GET /api/calendars");
    if (options.json) printJson(calendars);
    else printTable([["NAME", "TIME ZONE"], ...calendars.map(({ name, timezone }) => [name, timezone])]);
  });

const remove = deleteCommand("calendars", "calendar", "signalbox calendar delete office").description(
  "delete a calendar",
);

export const calendarCommand = new Command("calendar")
  .description("set, get, list and delete calendars of working time")
  .addCommand(set)
  .addCommand(get)
  .addCommand(list)
  .addCommand(remove)
  .addHelpText("after", examples("signalbox calendar set office office.json", "signalbox calendar list"));
