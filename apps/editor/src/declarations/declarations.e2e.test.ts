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
  await button(page, "Save anyway").click();
  await page.getByRole("row", { name: /Charged.*Strict.*amount.*boolean/ }).waitFor();

  await button(page, "Charged").click();
  await button(dialog, "Delete").click();
  await page.getByRole("dialog", { name: "Delete Charged?" }).getByRole("link", { name: "Till" }).waitFor();
  await button(page, "Delete signal").click();
  await expect.poll(async () => (await server.fetch("/api/signals/Charged")).status).toBe(404);
});

test("every draft is checked, however many there are, and the one that would break comes first", async () => {
  const body = { params: [{ name: "n", type: "number" }] };
  await server.client.request("PUT /api/signals/:name", { params: { name: "Counted" }, body });
  for (let n = 10; n < 40; n++) {
    const send = { type: "emit-signal", signal: "Counted", payload: { n: n === 39 ? n : "{{ start.payload.n }}" } };
    await server.client.saveDraft(`counter-${n}`, { ...sequence({ send }), name: `Counter ${n}` });
  }
  const page = await open("/signals?tab=declarations");
  await button(page, "Counted").click();
  await page.getByText("None would break").waitFor();
  await page.getByLabel("Parameter 1 type").selectOption("boolean");
  await page.getByText("1 would break").waitFor();
  expect(await page.getByRole("dialog").getByRole("listitem").first().innerText()).toMatch(/Counter 39.*Would break/s);
});

test("a rename goes into drafts, tests and signals, and the old name lasts as long as something published uses it", async () => {
  const file = sequence({ send: { type: "emit-signal", signal: "Packed", payload: { box: {} } } });
  const id = await server.publish({
    ...file,
    signals: { Packed: { params: [{ name: "box", type: "Box" }] } },
    models: { Box: { schema: { type: "object" } } },
  });
  const emitting = (signal) => [{ name: "Emits", steps: [{ start: {} }, { expect: { emitted: [{ signal }] } }] }];
  await server.client.request("PUT /api/pipelines/:id/scenarios", {
    params: { id },
    body: { scenarios: emitting("Packed") },
  });
  await server.client.request("PUT /api/models/:name", { params: { name: "Crate" }, body: { schema: {} } });
  const page = await open("/signals?tab=declarations");
  for (const [from, to] of Object.entries({ Box: "Carton", Packed: "Boxed", Crate: "Pallet" })) {
    await button(page, from).click();
    await button(page, "Rename").click();
    await page.getByLabel("New name").fill(to);
    await page.keyboard.press("Enter");
    await button(page, to).waitFor();
  }
  const { draft } = await server.client.request("GET /api/pipelines/:id", { params: { id } });
  expect(draft.nodes[1].config.signal).toBe("Boxed");
  const { scenarios } = await server.client.request("GET /api/pipelines/:id/scenarios", { params: { id } });
  expect(scenarios).toEqual(emitting("Boxed"));
  expect(await server.client.request("GET /api/signals/:name", { params: { name: "Boxed" } })).toMatchObject({
    params: [{ name: "box", type: "Carton" }],
  });
  expect(await server.output((await server.client.start(id)).runId)).toBe(null);
  expect((await server.fetch("/api/models/Crate")).status).toBe(404);
});

const text = (name) => ({ name, type: "string" });
const declare = (name, ...params) =>
  server.client.request("PUT /api/signals/:name", { params: { name }, body: { params: params.map(text) } });
const paramsOf = async (name) =>
  (await server.client.request("GET /api/signals/:name", { params: { name } })).params.map((param) => param.name);

test("a form does not overwrite what another tab saved meanwhile, until its user says so", async () => {
  await declare("Packed", "box");
  const page = await open("/signals?tab=declarations");
  // With no news from the server, only the save itself can find out.
  await page.route("**/api/events", () => {});
  await page.reload();
  const dialog = page.getByRole("dialog");
  await button(page, "Packed").click();
  await dialog.getByLabel("Parameter 1 name").fill("mine");
  await declare("Packed", "theirs");
  await button(dialog, "Save").click();
  await dialog.getByText("Packed was changed while you were editing it.").waitFor();
  expect([await paramsOf("Packed"), await button(dialog, "Save").isDisabled()]).toEqual([["theirs"], true]);
  await button(dialog, "Keep mine").click();
  await button(dialog, "Save").click();
  await expect.poll(() => paramsOf("Packed")).toEqual(["mine"]);
});

test("a form that shows an error is not saved, and going back asks before it drops the edits", async () => {
  await declare("Weighed", "gross", "net");
  const page = await open("/runs");
  await page.getByRole("link", { name: "Signals" }).click();
  await page.getByRole("tab").last().click();
  await button(page, "Weighed").click();
  await page.getByLabel("Description").fill("On the scales");
  await page.getByLabel("Parameter 2 name").fill("gross");
  await button(page, "Save").click();
  await page.locator('[aria-label="Parameter 2 name"]:focus').waitFor();
  await page.evaluate(() => history.back());
  await button(page, "Keep editing").click();
  expect(await page.getByLabel("Description").inputValue()).toBe("On the scales");
  const signal = await server.client.request("GET /api/signals/:name", { params: { name: "Weighed" } });
  expect(signal.description).toBeUndefined();
});

test("an import says which declarations differ from the server's, and changes only those that are chosen", async () => {
  await Promise.all([declare("Kept", "old"), declare("Taken", "old"), declare("Alike", "same")]);
  const signals = {
    Kept: { params: [text("new")] },
    Taken: { params: [{ name: "crate", type: "Crate" }] },
    Alike: { params: [{ ...text("same"), optional: false }] },
  };
  const file = { ...sequence({}), signals, models: { Crate: { schema: { type: "object" } } } };
  const page = await open("/pipelines");
  const dialog = page.getByRole("dialog");
  await page.locator("input[type=file]").setInputFiles({
    name: "crates.pipeline.json",
    mimeType: "application/json",
    buffer: Buffer.from(JSON.stringify(file)),
  });
  await dialog.getByLabel("Declaration of Taken").selectOption("file");
  expect(await dialog.getByRole("heading", { level: 3 }).allInnerTexts()).toEqual(["Signal Kept", "Signal Taken"]);
  expect(await seriousFaults(page)).toEqual([]);
  await button(dialog, "Import").click();
  await page.waitForURL("**/pipelines/crates");
  expect([await paramsOf("Kept"), await paramsOf("Taken")]).toEqual([["old"], ["crate"]]);
});
