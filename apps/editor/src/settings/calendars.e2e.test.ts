import { sequence, serverForFile } from "@signalbox/testing";
import { browserForFile } from "@signalbox/testing/browser";
import { expect, test } from "vitest";

const server = await serverForFile();
const open = browserForFile(server);

const press = (within, name) => within.getByRole("button", { name, exact: true }).click();

test("a calendar is added under Settings, and a Delay that counts by it says so and previews its date", async () => {
  const page = await open("/settings?tab=calendars");
  const dialog = page.getByRole("dialog");
  await press(page, "New calendar");
  await dialog.getByLabel("Name").fill("office");
  await dialog.getByLabel("Time zone").selectOption("Europe/Berlin");
  await dialog.getByLabel("Friday").fill("9:00 – 12:00, 13:00-15:00");
  await dialog.getByLabel("Holidays").fill("25.12.2030");
  await press(dialog, "Save");
  await dialog.getByText("25.12.2030 must be a date").waitFor();
  await dialog.getByLabel("Holidays").fill("2030-12-25");
  await press(dialog, "Save");
  await page.getByText("Mon, Tue, Wed, Thu, Fri").waitFor();
  expect(await server.client.list("GET /api/calendars")).toMatchObject([
    { name: "office", hours: { fri: ["09:00-12:00", "13:00-15:00"] }, holidays: ["2030-12-25"] },
  ]);

  const id = await server.publish(sequence({ nap: { type: "delay", duration: { value: 3, unit: "days" } } }));
  const editor = await open(`/pipelines/${id}?node=nap`);
  await editor.getByLabel("Duration calendar").selectOption("office");
  await editor.getByText("Wait 3 working days").first().waitFor();
  await editor.getByText(/From now, that is (Mon|Tue|Wed|Thu|Fri)/).waitFor();
  await editor.getByLabel("Duration unit").selectOption("hours");
  await editor.getByText("Wait 3 working hours").first().waitFor();
  await editor.getByLabel("Duration calendar").selectOption("");
  await editor.getByText("Wait 3 hours").first().waitFor();
});
