import { graph, serverForFile } from "@signalbox/testing";
import { browserForFile } from "@signalbox/testing/browser";
import { expect, test } from "vitest";

const server = await serverForFile();
const open = browserForFile(server);

function version(limit) {
  const large = { type: "if", condition: `{{ start.payload.amount > ${limit} }}` };
  const nodes = { start: { type: "manual" }, large, ask: { type: "finish" }, pay: { type: "finish" } };
  const file = graph(nodes, "start -> large:true -> ask", "large:false -> pay");
  file.nodes[1].label = "Needs a director";
  return file;
}

test("the publish dialog says which recent runs would turn, and one click shows the step", async () => {
  const id = await server.publish(version(1000));
  for (const amount of [5, 50, 500, 600, 5000]) await server.client.start(id, { payload: { amount } });
  await server.client.saveDraft(id, version(100));
  const page = await open(`/pipelines/${id}`);
  await page.getByRole("button", { name: "Publish" }).click();
  await page.getByText("3 of 5 go the same way; 2 now turn at Needs a director.").waitFor();
  const link = page.getByRole("region", { name: "Turn at Needs a director" }).getByRole("link").first();
  const [run] = await Promise.all([page.context().waitForEvent("page"), link.click()]);
  await expect.poll(() => run.getByRole("complementary", { name: "Step" }).innerText()).toContain("Needs a director");
});
