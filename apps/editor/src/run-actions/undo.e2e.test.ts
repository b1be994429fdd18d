import { readFileSync } from "node:fs";
import { serverForFile } from "@signalbox/testing";
import { browserForFile } from "@signalbox/testing/browser";
import { ALLOW_MOCKS, mockHttp } from "@signalbox/testing/mocks";
import { expect, test } from "vitest";

const server = await serverForFile(ALLOW_MOCKS);
const open = browserForFile(server);
const template = readFileSync(new URL("../../../../examples/order-with-undo.pipeline.json", import.meta.url), "utf8");
const button = (within, name) => within.getByRole("button", { name, exact: true });

test("the cancel dialog says what will be undone, and Retry takes up what could not be", async () => {
  const shop = await mockHttp((_, count) => ({ status: count === 3 ? 400 : 200 }));
  const pipeline = await server.publish(JSON.parse(template.replaceAll("{{ env.SHOP_URL }}", shop.url)));
  const { runId } = await server.client.start(pipeline, { payload: { orderId: "A-1", amount: 5 } });
  const page = await open(`/runs/${runId}`);
  const dialog = page.getByRole("dialog");
  await expect.poll(async () => (await server.client.run(runId)).waits).toHaveLength(1);
  await button(page, "Cancel").click();
  await expect
    .poll(() => dialog.getByRole("listitem").allInnerTexts())
    .toEqual(["Charge the card", "Reserve the goods"]);
  await button(dialog, "Cancel run").click();

  await page.getByText('"charge" could not be undone').first().waitFor();
  await page.getByText("Not undone", { exact: true }).waitFor();
  await button(page, "Retry").click();
  await dialog.getByText("Refund the charge").waitFor();
  await button(dialog, "Retry").click();
  await expect.poll(() => server.client.run(runId)).toMatchObject({ status: "cancelled", undone: true });
  expect(shop.requests.map(({ method }) => method)).toEqual(["PUT", "POST", "POST", "DELETE", "POST"]);
  await page.getByText("Undone", { exact: true }).first().waitFor();
});
