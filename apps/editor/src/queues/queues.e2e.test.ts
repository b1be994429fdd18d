import { serverForFile } from "@signalbox/testing";
import { attempting } from "@signalbox/testing/attempt";
import { browserForFile } from "@signalbox/testing/browser";
import { onTestFinished, test } from "vitest";

const server = await serverForFile();
const open = browserForFile(server);

test("a run's page and the Queues page follow a job from its wait for a worker to its end", async () => {
  const { runId } = await server.startRun(attempting("job", { queue: "prints" }));
  const page = await open(`/runs/${runId}`);
  await page.getByText("Waits for a worker").waitFor();
  await page.getByRole("link", { name: "prints" }).click();
  await page.getByRole("row", { name: /prints No worker .* 1 0 0 0 0/ }).waitFor();
  await page.getByText("signalbox work prints -- PROGRAM").waitFor();
  await page.goBack();
  await page.getByText("Waits for a worker").waitFor();

  let finish = () => {};
  const worker = server.client.work("prints", () => new Promise((resolve) => (finish = resolve)), { name: "lobby" });
  onTestFinished(() => worker.stop({ graceMs: 0 }));
  await page.getByText("The worker lobby has it").waitFor();
  await page.goForward();
  finish("printed");
  await page.getByRole("row", { name: /prints lobby 0 0 0 1 0/ }).waitFor();
});
