import { graph, serverForFile, unique } from "@signalbox/testing";
import { browserForFile } from "@signalbox/testing/browser";
import { newPerson, PASSWORD } from "@signalbox/testing/people";
import { expect, test } from "vitest";

const server = await serverForFile();
const open = browserForFile(server);

const PHONE = { token: null, viewport: { width: 390, height: 780 } };
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function signIn(page, email, password = PASSWORD) {
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(password);
  await press(page, "Sign in");
}

test("the printed link leads to the first account, which invites, changes and disables another, all on record", async () => {
  await expect.poll(() => server.log).toContain("?token=");
  const admin = await open(/http\S+\?token=\S+/.exec(server.log)[0], { token: null });
  await admin.getByLabel("Email").fill("Ada@example.test");
  await admin.getByLabel("Password").fill("aaaaaaaaaaaaaa");
  await press(admin, "Create account");
  await admin.getByRole("alert").getByText("too easy").waitFor();
  await admin.getByLabel("Password").fill(PASSWORD);
  await press(admin, "Create account");
  await admin.getByRole("link", { name: "Settings" }).click();
  await admin.getByRole("tab", { name: "People" }).click();
  await press(admin, "Invite");
  await admin.getByLabel("Email").fill("bob@example.test");
  await admin.getByLabel("Name").fill("Bob Marsh");
  await admin.getByLabel("Groups").fill("Directors, finance");
  await admin.getByRole("dialog").getByRole("button", { name: "Invite" }).click();
  const bob = await open(await admin.getByLabel("Link", { exact: true }).inputValue(), PHONE);
  await press(admin, "Done");

  await bob.getByLabel("Password").fill(PASSWORD);
  await press(bob, "Set password and sign in");
  await bob.getByRole("link", { name: "Forms" }).waitFor();
  expect(await bob.getByRole("link", { name: "Runs" }).count()).toBe(0);

  const choose = async (action) => {
    await press(admin, "Actions for bob@example.test");
    await admin.getByRole("menuitem", { name: action }).click();
  };
  await choose("Edit");
  await admin.getByRole("checkbox", { name: /^read/ }).click();
  await press(admin, "Save");
  await admin.getByRole("table").getByText("read", { exact: true }).waitFor();
  await bob.goto("/runs");
  await bob.getByRole("heading", { name: "Runs", exact: true }).waitFor();
  await choose("Sign-ins");
  await admin.getByText("Invitation ·").waitFor();
  await press(admin, "Done");
  await choose("Disable");
  await press(admin, "Disable");
  await bob.getByRole("heading", { name: "Sign in to Signalbox" }).waitFor();

  await admin.getByRole("tab", { name: "Audit log" }).click();
  await admin.getByText("disabled: true").waitFor();
  await admin.getByLabel("Action", { exact: true }).selectOption("change-user");
  await expect.poll(() => admin.getByRole("row").count()).toBe(3);
  const [download] = await Promise.all([
    admin.waitForEvent("download"),
    admin.getByRole("link", { name: "Download CSV" }).click(),
  ]);
  const csv = (await (await download.createReadStream()).toArray()).join("");
  expect(csv.match(/ada@example.test,person,change-user,bob@example.test/g)).toHaveLength(2);
});

test("on a phone, someone with no scope signs in from a form's link, sends a file once, and follows the request", async () => {
  const params = [
    { name: "item", type: "string" },
    { name: "euros", type: "integer" },
    { name: "quote", type: "file" },
    { name: "reason", type: "string", optional: true },
  ];
  const form = {
    type: "form",
    path: "buy",
    title: "Purchase request",
    message: "Attach the supplier's **quote**.",
    params,
  };
  const pipeline = await server.publish(
    graph(
      { start: form, hold: { type: "wait-for-signal", signal: unique("S"), timeout: { value: 1, unit: "days" } } },
      "start -> hold",
    ),
  );
  const { email } = await newPerson(server);
  const page = await open("/forms/buy", PHONE);
  await signIn(page, email, "not the password");
  await page.getByRole("alert").getByText("is wrong").waitFor();
  await signIn(page, email);
  await page.getByLabel("Item").fill(" ");
  await page.getByLabel("Euros").fill("1200");
  const attach = () =>
    page
      .getByLabel("Quote")
      .setInputFiles({ name: "quote.pdf", mimeType: "application/pdf", buffer: Buffer.from("%PDF") });
  await attach();
  await press(page, "Submit");
  await page.getByText("This is required.").waitFor();
  await page.getByLabel("Item").fill("Desk");
  await attach();
  await page.getByRole("button", { name: "Submit" }).dblclick();
  await page.getByRole("heading", { name: "Waiting" }).waitFor();
  await page.getByRole("link", { name: "All your requests" }).click();
  await page.getByRole("list", { name: "Your requests" }).getByText("Waiting").waitFor();
  expect(await server.client.list("GET /api/runs", { query: { pipeline } })).toHaveLength(1);

  await press(page, "Account");
  await page.getByRole("menuitem", { name: "Password and sign-ins" }).click();
  await page.getByLabel("Current password").fill(PASSWORD);
  await page.getByLabel("New password").fill("nine herons wade ashore");
  await press(page, "Change the password");
  await expect.poll(() => page.getByRole("list", { name: "Sign-ins" }).getByRole("listitem").count()).toBe(1);
});

test("a test run of a form takes a file, and is sent by whoever tests", async () => {
  const id = unique("p");
  const start = { type: "form", path: id, title: "Send", params: [{ name: "quote", type: "file" }] };
  const end = { type: "finish", output: "{{ [start.by, start.payload.quote.base64] }}" };
  await server.client.saveDraft(id, graph({ start, end }, "start -> end"));
  const page = await open(`/pipelines/${id}?node=start`);
  await page.getByText(`${server.url}/forms/${id}`).waitFor();
  await press(page, "Test");
  await page
    .getByRole("dialog")
    .getByLabel("quote")
    .setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer: Buffer.from("a") });
  await page.getByText("a.txt").waitFor();
  const [reply] = await Promise.all([page.waitForResponse(/test-runs/), press(page, "Start test")]);
  expect(await server.output((await reply.json()).runId)).toEqual(["admin", "YQ=="]);
});
