import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { PipelineFile } from "@signalbox/model";
import { NODE_DEFINITIONS } from "@signalbox/nodes";
import { TEMPLATES } from "@signalbox/nodes/examples";
import { type Exploration, filesInPlay } from "@signalbox/rehearsal";
import { launchChromium, type Page } from "@signalbox/testing/browser";
import { startCommand } from "@signalbox/testing/command";
import { startServer } from "@signalbox/testing/server";
import { SHAPES } from "./explore-shapes.ts";
import { check, inTurns, milliseconds } from "./measure.ts";
import { table } from "./table.ts";

const EXAMPLES = new Map(TEMPLATES.map(({ id, file }) => [id, file]));

/** From the start of the process to its exit. */
async function byCommand(folder: string, id: string, file: PipelineFile) {
  const paths = [...filesInPlay({ id, file, others: EXAMPLES, registry: NODE_DEFINITIONS })].map(([other, content]) => {
    const path = join(folder, `${other}.pipeline.json`);
    writeFileSync(path, JSON.stringify(content));
    return path;
  });
  const began = performance.now();
  const { status, stdout, stderr } = await startCommand(["explore", ...paths, "--json"]).ended;
  check(status === 0, stderr);
  return { ms: performance.now() - began, found: JSON.parse(stdout) as Exploration };
}

async function openEditor(page: Page, id: string): Promise<void> {
  await page.goto(`/pipelines/${id}`);
  await page.locator(".react-flow__node").first().waitFor();
}

/** From the click on the tab to the frame that lists the outcomes, and the longest time between two frames. */
async function inEditor(page: Page, id: string) {
  await openEditor(page, id);
  const watch = await page.evaluateHandle(() => ({
    done: new Promise<{ ms: number; longestFrame: number }>((resolve) => {
      async function countFrames({ timeStamp: began }: Event) {
        let [last, longestFrame] = [began, 0];
        while (!document.querySelector('[aria-label="Outcomes"]')) {
          const now = await new Promise(requestAnimationFrame);
          [last, longestFrame] = [now, Math.max(longestFrame, now - last)];
        }
        resolve({ ms: last - began, longestFrame });
      }
      addEventListener("pointerdown", countFrames, { once: true });
    }),
  }));
  await page.getByRole("tab", { name: "Explore" }).click();
  return watch.evaluate(({ done }) => done);
}

async function stoppingTime(page: Page, id: string): Promise<number> {
  await openEditor(page, id);
  await page.getByRole("tab", { name: "Explore" }).click();
  await page.getByRole("progressbar").filter({ hasText: "states" }).waitFor();
  return milliseconds(async () => {
    await page.getByRole("button", { name: "Stop" }).dispatchEvent("click");
    await page.waitForFunction(() => document.body.textContent?.includes("It was stopped."));
  });
}

export async function measureExplore(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "signalbox-bench-"));
  const [server, browser] = [await startServer(), await launchChromium()];
  try {
    const context = await browser.newContext({ baseURL: server.url, viewport: { width: 1440, height: 900 } });
    await context.request.post("/api/sign-in", { headers: { authorization: `Bearer ${server.token}` } });
    // tsx wraps each named function in this call, also one that is sent to the page.
    await context.addInitScript("globalThis.__name = (named) => named");
    const page = await context.newPage();
    const columns = ["nodes", "states", "outcomes", "complete", "command, ms", "editor, ms", "longest frame, ms"];
    async function figures(id: string, file: PipelineFile) {
      const { states, outcomes, complete } = (await byCommand(folder, id, file)).found;
      let frame = 0;
      const times = await inTurns([
        async () => (await byCommand(folder, id, file)).ms,
        async () => {
          const { ms, longestFrame } = await inEditor(page, id);
          frame = Math.max(frame, longestFrame);
          return ms;
        },
      ]);
      return [file.nodes.length, states, outcomes.length, complete ? "yes" : "no", ...times, frame];
    }

    for (const [id, file] of EXAMPLES) await server.publish(file, id);
    const example = table("Exploring the examples, start-up included, median of 3", "example", ...columns);
    for (const [id, file] of EXAMPLES) example(id, ...(await figures(id, file)));

    const shape = table("Exploring ten waits, start-up included, median of 3", "the waits are", ...columns);
    for (const [name, file] of Object.entries(SHAPES)) {
      await server.client.saveDraft("ten-waits", file);
      shape(name, ...(await figures("ten-waits", file)));
    }
    const stopping = table("Stopping the last of those in the editor", "from the click to the outcomes so far, ms");
    stopping(...(await inTurns([() => stoppingTime(page, "ten-waits")])));
  } finally {
    await Promise.all([browser.close(), server.dispose()]);
    rmSync(folder, { recursive: true });
  }
}
