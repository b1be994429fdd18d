import { readFile } from "node:fs/promises";
import { serverForFile } from "@signalbox/testing";
import { browserForFile } from "@signalbox/testing/browser";
import { expect, test } from "vitest";

const server = await serverForFile();
const open = browserForFile(server);
const { client } = server;

const press = (within, name) => within.getByRole("button", { name, exact: true }).click();

test("a spreadsheet's file is imported, searched, edited and exported, and no edit overwrites another unseen", async () => {
  const page = await open("/tables");
  const dialog = page.getByRole("dialog");
  await page.getByText("No tables yet").waitFor();
  await press(page, "Import CSV");
  const buffer = Buffer.from("SKU;Name;Stock\r\nA/1;Crème;3\r\nB-2;=1+1;0\r\n", "latin1");
  await dialog.getByLabel("File").setInputFiles({ name: "stock.csv", mimeType: "text/csv", buffer });
  await dialog.getByText("give its encoding").waitFor();
  await dialog.getByLabel("Encoding").selectOption("windows-1252");
  await dialog.getByText("Crème").waitFor();
  await press(dialog, "Import 2 rows");
  await page.getByRole("button", { name: "Edit B-2" }).waitFor();

  await page.getByLabel("Search keys and values").fill("CRÈME");
  await page.getByRole("button", { name: "Edit B-2" }).waitFor({ state: "detached" });
  await press(page, "Edit A/1");
  const params = { table: "stock", key: "A/1" };
  await client.request("PUT /api/tables/:table/:key", { params, body: { value: { Name: "Crème", Stock: 2 } } });
  await press(dialog, "Save");
  await dialog.getByText("has been changed or deleted").waitFor();
  await press(dialog, "Cancel");
  await page.getByText('"Stock":2').waitFor();
  await press(page, "Edit A/1");
  await dialog.getByLabel("Value").fill('{"Name": "Crème", "Stock": 9}');
  await press(dialog, "Save");
  await page.getByText('"Stock":9').waitFor();

  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Export CSV")]);
  expect(await readFile(await file.path(), "utf8")).toBe("\uFEFFkey,Name,Stock\r\nA/1,Crème,9\r\nB-2,'=1+1,0\r\n");
  await press(page, "Delete the table stock");
  await press(dialog, "Delete");
  await page.getByText("No tables yet").waitFor();
});

test("a table that takes several requests is written and listed whole", async () => {
  const rows = Array.from({ length: 1200 }, (_, n) => ({ key: `k${1000 + n}`, value: n }));
  await client.setRows("long", rows);
  expect(await client.list("GET /api/tables/:table", { params: { table: "long" } })).toMatchObject(rows);
});
