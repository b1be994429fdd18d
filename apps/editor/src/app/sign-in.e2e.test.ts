import { graph, serverForFile, unique, waitingFor } from "@signalbox/testing";
import { browserForFile } from "@signalbox/testing/browser";
import { expect, test } from "vitest";

const server = await serverForFile();
const open = browserForFile(server);

const makeToken = (...scopes) => server.client.request("POST /api/tokens", { body: { name: unique("t"), scopes } });
const revoke = ({ id }) => server.client.request("DELETE /api/tokens/:id", { params: { id } });
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

test("after a sign-in has ended, the next person in that tab sees nothing of the last", async () => {
  const [last, next] = [await makeToken("admin"), await makeToken("read")];
  const page = await open("/settings?tab=tokens", { token: last.token });
  await page.getByText(next.name).waitFor();
  const loadedAfresh = page.waitForEvent("load");
  await revoke(last);
  await loadedAfresh;
  await page.getByLabel("Token").fill(next.token);
  await press(page, "Sign in");
  await page.getByRole("heading", { name: "Settings" }).waitFor();
  expect(await page.locator("body").innerText()).not.toContain(last.name);
});

test("edits that could not be saved come back to their author, and to nobody else in that browser", async () => {
  const [author, other, id] = [await makeToken("edit"), await makeToken("edit"), unique("p")];
  await server.client.saveDraft(id, graph({ hook: { type: "webhook", path: "saved" } }));
  const page = await open(`/pipelines/${id}?node=hook`, { token: author.token });
  await page.route(`/api/pipelines/${id}`, (route) =>
    route.request().method() === "PUT" ? route.abort() : route.continue(),
  );
  page.on("dialog", (dialog) => dialog.accept());
  const path = page.getByLabel("Path", { exact: true });
  const pathSeenBy = async ({ token }) => {
    await page.context().clearCookies();
    await page.reload();
    await page.getByRole("heading", { name: "Sign in to Signalbox" }).waitFor();
    await page.request.post("/api/sign-in", { headers: { authorization: `Bearer ${token}` } });
    await page.reload();
    return () => path.inputValue();
  };
  await path.fill("unsaved");
  await page.waitForRequest((request) => request.method() === "PUT");
  expect(await (await pathSeenBy(other))()).toBe("saved");
  await expect.poll(await pathSeenBy(author)).toBe("unsaved");
});

test("a link with a revoked token says so, to whoever is signed in too", async () => {
  const made = await makeToken("read");
  await revoke(made);
  const stranger = await open(`/?token=${made.token}`, { token: null });
  await stranger.getByRole("alert").getByText("has been revoked").waitFor();
  await (await open(`/?token=${made.token}`)).getByText("still signed in").waitFor();
});

test("a token that may only emit gets a form that does", async () => {
  const signal = unique("Paid");
  const { runId } = await server.startRun(waitingFor(signal), { key: "A-1" });
  const page = await open(`/?token=${(await makeToken("emit")).token}`, { token: null });
  await page.getByLabel("Signal", { exact: true }).fill("Unheard");
  await press(page, "Emit");
  await page.getByRole("alert").getByText("Unheard").waitFor();
  await page.getByLabel("Signal", { exact: true }).fill(signal);
  await page.getByLabel("Signal ID").fill("A-1");
  await page.getByLabel("Payload").fill('{"cents": 5}');
  await press(page, "Emit");
  await page.getByText("Reached 1 run").waitFor();
  expect(await server.output(runId)).toEqual({ cents: 5 });
  await press(page, "Sign out");
  await page.getByRole("heading", { name: "Sign in to Signalbox" }).waitFor();
});
