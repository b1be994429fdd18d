import { sequence, serverForFile } from "@signalbox/testing";
import { seriousFaults } from "@signalbox/testing/axe";
import { browserForFile } from "@signalbox/testing/browser";
import { expect, test } from "vitest";

const server = await serverForFile();
const open = browserForFile(server);
const button = (within, name) => within.getByRole("button", { name, exact: true });
const schemaOf = async (name) => (await server.client.request("GET /api/models/:name", { params: { name } })).schema;

test("a Model is inferred from JSON, and editing its fields keeps the keywords of its schema", async () => {
  const page = await open("/signals?tab=declarations");
  const dialog = page.getByRole("dialog");
  await button(page, "New Model").click();
  await dialog.getByLabel("Name", { exact: true }).fill("Parcel");
  await dialog.getByRole("tab", { name: "From JSON" }).click();
  await dialog.getByLabel("Example").fill('{ "id": "A", "lines": [{ "sku": "tea" }] }');
  await dialog.getByLabel("Field 2.1 name").waitFor();
  expect(await seriousFaults(page)).toEqual([]);
  await button(dialog, "Save").click();
  await button(page, "Parcel").click();
  const inferred = await schemaOf("Parcel");
  expect(inferred.properties.lines.items.properties).toEqual({ sku: { type: "string" } });

  await dialog.getByRole("tab", { name: "JSON Schema" }).click();
  await dialog.getByLabel("Schema", { exact: true }).fill("{ nope");
  expect(await button(dialog, "Save").isDisabled()).toBe(true);
  const raw = {
    ...inferred,
    properties: { id: { type: "string", pattern: "^A" } },
    required: ["id"],
    maxProperties: 9,
  };
  await dialog.getByLabel("Schema", { exact: true }).fill(JSON.stringify(raw));
  await dialog.getByRole("tab", { name: "Fields" }).click();
  await dialog.getByLabel("Field 1 name").fill("code");
  await button(dialog, "Save").click();
  await expect
    .poll(() => schemaOf("Parcel"))
    .toEqual({ ...raw, properties: { code: raw.properties.id }, required: ["code"] });
});

test("changing or deleting a signal shows the pipelines that it affects, and what would break", async () => {
  const params = { name: "Charged" };
  await server.client.request("PUT /api/signals/:name", {
    params,
    body: { params: [{ name: "amount", type: "number" }] },
  });
  await server.publish({
    ...sequence({ send: { type: "emit-signal", signal: "Charged", payload: { amount: "{{ 1 + 1 }}" } } }),
    name: "Till",
  });
  const page = await open("/signals?tab=declarations");
  const dialog = page.getByRole("dialog");
  await button(page, "Charged").waitFor();
  expect(await seriousFaults(page)).toEqual([]);
  await button(page, "Charged").click();
  await dialog.getByLabel("Parameter 1 type").selectOption("boolean");
  await dialog.getByText("Would break send").waitFor();
  await dialog.getByLabel("Strict").click();
  await button(dialog, "Save").click();
  await page.getByRole("row", { name: /Charged.*Strict.*amount.*boolean/ }).waitFor();

  await button(page, "Charged").click();
  await button(dialog, "Delete").click();
  await page.getByRole("dialog", { name: "Delete Charged?" }).getByRole("link", { name: "Till" }).waitFor();
  await button(page, "Delete signal").click();
  await expect.poll(async () => (await server.fetch("/api/signals/Charged")).status).toBe(404);
});
