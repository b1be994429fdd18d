import { TEMPLATES } from "@signalbox/nodes/examples";
import { serverForFile } from "@signalbox/testing";
import { browserForFile } from "@signalbox/testing/browser";
import { newPerson, PASSWORD } from "@signalbox/testing/people";
import { expect, test } from "vitest";

const server = await serverForFile();
const open = browserForFile(server);
const PHONE = { token: null, viewport: { width: 390, height: 780 } };
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

const { file } = TEMPLATES.find(({ id }) => id === "purchase-approval");
const pipeline = await server.publish(file);
const GROUPS = { ann: [], max: ["managers"], dee: ["directors"], don: ["directors"], dot: ["directors"], sam: [] };
const people = Object.fromEntries(
  await Promise.all(
    Object.entries(GROUPS).map(async ([name, groups]) => [
      name,
      await newPerson(server, { email: `${name}@example.test`, groups }),
    ]),
  ),
);

async function phoneOf(name, path) {
  const page = await open(path, PHONE);
  await page.getByLabel("Email").fill(people[name].email);
  await page.getByLabel("Password").fill(PASSWORD);
  await press(page, "Sign in");
  return page;
}

test("a purchase goes from the form, through a manager and two directors, to the audit log", async () => {
  const ann = await phoneOf("ann", "/forms/purchase");
  await ann.getByLabel("Item").fill("A lathe");
  await ann.getByLabel("Amount").fill("12000");
  await ann.getByLabel("Reason").fill("The <b>old</b> one broke");
  await ann.getByRole("button").click();

  const max = await phoneOf("max", "/");
  await max.getByRole("link", { name: /A lathe for 12000/ }).click();
  await max.getByText("Asked by ann@example.test").waitFor();
  await max.getByText("The <b>old</b> one broke").waitFor();
  await max.getByRole("button", { name: "Approve" }).dblclick();
  await max.getByRole("status").getByText("You approved this.").waitFor();

  const dee = await phoneOf("dee", "/");
  await press(dee, "Name a deputy");
  await dee.getByLabel("Your deputy's email address").fill("sam@example.test");
  await dee.getByLabel("Last day away").fill(`${new Date().getFullYear() + 1}-01-15`);
  await press(dee, "Save");
  await dee.getByText("can decide for you").waitFor();
  const [forDee] = await people.sam.client.list("GET /api/tasks");
  const [forDon] = await people.don.client.list("GET /api/tasks");
  await people.don.client.decide(forDon.id, { approved: true, comment: "It is in the budget." });

  const admin = await open("/inbox?titled=true");
  await admin
    .getByRole("row", { name: /A lathe for 12000/ })
    .getByRole("link", { name: "See who was asked" })
    .click();
  await admin.getByText("It is in the budget.").waitFor();

  await dee.getByRole("link", { name: /A lathe/ }).click();
  await dee.getByRole("region", { name: "Decisions" }).getByText("don@example.test").waitFor();
  // Her deputy gets there first.
  await dee.route("**/decision", async (route) => {
    await people.sam.client.decide(forDee.id, { approved: true });
    await route.continue();
  });
  await press(dee, "Reject");
  await dee.getByRole("status").getByText("Your rejection was not recorded. sam@example.test approved this.").waitFor();
  expect(await server.output(forDee.runId)).toEqual({ approved: true });
  expect(await people.dot.client.list("GET /api/tasks")).toEqual([]);

  await admin.goto("/settings?tab=audit&action=decide-task");
  for (const name of ["max", "don", "sam"])
    await admin
      .getByRole("row")
      .filter({ hasText: `${name}@` })
      .waitFor();
  expect(await admin.getByRole("row").count()).toBe(4);
});

test("an author decides a test run's tasks in the editor", async () => {
  const page = await open(`/pipelines/${pipeline}`);
  await press(page, "Test");
  for (const [name, text] of Object.entries({ item: "A desk", amount: "5000", reason: "To sit at" }))
    await page.getByRole("dialog").getByLabel(name, { exact: true }).fill(text);
  await press(page, "Start test");
  await press(page, "Decide as max@example.test");
  expect(await people.max.client.list("GET /api/tasks")).toEqual([]);
  await press(page, "Reject");
  await page.getByRole("status").getByText("Completed").waitFor();
});
