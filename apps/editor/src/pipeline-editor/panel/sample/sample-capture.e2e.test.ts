import { graph, serverForFile, unique } from "@signalbox/testing";
import { browserForFile } from "@signalbox/testing/browser";
import { expect, test } from "vitest";

const server = await serverForFile();
const open = browserForFile(server);

async function listening() {
  const [id, path] = [unique("p"), unique("in")];
  await server.client.saveDraft(id, graph({ hook: { type: "webhook", path } }));
  const page = await open(`/pipelines/${id}?node=hook`);
  const begin = async () => {
    await page.getByRole("button", { name: "Capture a sample request" }).click();
    await page.getByText("Waiting for a request").waitFor();
  };
  await begin();
  const send = async (method = "POST") => (await fetch(`${server.url}/hooks/${path}`, { method, body: "hi" })).status;
  const draft = async () => (await server.client.request("GET /api/pipelines/:id", { params: { id } })).draft;
  const isKnown = async () => (await server.fetch(`/api/pipelines/${id}/captures/hook`)).ok;
  return { id, page, begin, send, isKnown, pinned: async () => (await draft()).nodes[0].pinned?.payload };
}

test("a request is kept though the panel is closed, or the whole pipeline", async () => {
  const closed = await listening();
  await closed.page.locator(".react-flow__pane").click({ position: { x: 20, y: 200 } });
  await closed.page.getByText("Waiting for a request").waitFor({ state: "hidden" });
  await closed.send();
  await expect.poll(closed.pinned).toBe("hi");

  const left = await listening();
  await left.page.goto("/runs");
  await left.send();
  await left.page.goto(`/pipelines/${left.id}?node=hook`);
  await expect.poll(left.pinned).toBe("hi");
});

test("it stops waiting at Stop, when the server's time is up, and when the path changes", async () => {
  const { id, page, begin, send, isKnown } = await listening();
  await page.getByRole("button", { name: "Stop" }).click();
  await expect.poll(isKnown).toBe(false);
  expect(await send()).toBe(404);

  await begin();
  // To the page, this is what the end of the ten minutes looks like.
  await server.fetch(`/api/pipelines/${id}/captures/hook`, { method: "DELETE" });
  await page.getByText("No request came").waitFor();

  await begin();
  await page.getByLabel("Path", { exact: true }).fill("elsewhere");
  await page.getByText("The address has changed").waitFor();
  await expect.poll(isKnown).toBe(false);
  expect(await send()).toBe(404);
});
