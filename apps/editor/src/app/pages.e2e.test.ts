import { gzipSync } from "node:zlib";
import { echoing, sequence, serverForFile, waitingFor } from "@signalbox/testing";
import { seriousFaults } from "@signalbox/testing/axe";
import { browserForFile } from "@signalbox/testing/browser";
import { expect, test } from "vitest";

const server = await serverForFile();
const open = browserForFile(server);
const { client } = server;

/** Shows each path, without a reload, until its text is there, and gives what axe finds in light and in dark. */
async function faultsOn(page, textsByPath) {
  const faults = [];
  for (const [path, text] of Object.entries(textsByPath)) {
    await page.evaluate((to) => history.pushState(null, "", to), path);
    await page.getByText(text).filter({ visible: true }).first().waitFor();
    faults.push(...(await faultsInBothThemes(page)).map((fault) => `${path} ${fault}`));
  }
  return faults;
}

async function faultsInBothThemes(page) {
  const faults = [];
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    await page.waitForFunction(() => document.getAnimations().every(({ playState }) => playState !== "running"));
    faults.push(...(await seriousFaults(page)).map((fault) => `(${colorScheme}) ${fault}`));
  }
  return faults;
}

const STILL = { reducedMotion: "reduce", viewport: { width: 1280, height: 720 } } as const;

test("the first page loads under 300 KB of gzipped script", async () => {
  const page = await open("/");
  await page.getByRole("link", { name: "Order approval" }).waitFor();
  const urls = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  const scripts = [...new Set(urls)].filter((url) => url.endsWith(".js"));
  const bodies = await Promise.all(scripts.map(async (url) => (await fetch(url)).arrayBuffer()));
  const bytes = bodies.reduce((sum, body) => sum + gzipSync(body).length, 0);
  expect(bytes).toBeGreaterThan(50_000);
  expect(bytes).toBeLessThan(300_000);
});

test("with no data, each page says what to do next, and axe finds nothing serious", async () => {
  const page = await open("/pipelines", STILL);
  await page.getByRole("heading", { name: "Pipelines" }).waitFor();
  const faults = await faultsOn(page, {
    "/runs": "No runs yet",
    "/inbox": "Nothing waits for an answer",
    "/signals": "No signal has been emitted yet",
    "/signals?tab=saved": "No saved signals",
    "/overview": "No runs in the last 24 hours",
    "/settings": "No secrets yet",
    "/runs/none": "There is no such run",
  });
  const signedOut = await open("/runs", { ...STILL, token: null });
  await signedOut.getByLabel("Token").waitFor();
  expect([...faults, ...(await faultsInBothThemes(signedOut))]).toEqual([]);
});

test("with data, axe finds nothing serious on any page or in its dialogs", async () => {
  const order = (orderId) => client.start("order-approval", { payload: { orderId }, metadata: { shop: "north" } });
  const [parked] = await Promise.all([order("4711"), order("4712")]);
  await client.emit("Approved", { key: "4712", payload: { by: "Mira" } });
  await client.emit("Approved", { key: "#4711", payload: { by: "Mira" } });
  const [{ firingId }] = await client.list("GET /api/firings", { query: { key: "#4711" } });
  await server.publish(waitingFor("Outside"));
  const failed = await server.startRun(
    sequence({
      call: { type: "call-pipeline", pipeline: await server.publish(echoing()) },
      tell: { type: "emit-signal", signal: "Unheard" },
      stop: { type: "fail", message: "Out of stock" },
    }),
  );
  await client.request("PUT /api/secrets/:name", { params: { name: "stripeKey" }, body: { value: "a-value" } });
  await client.request("POST /api/tokens", { body: { name: "Auditor", scopes: ["read"] } });

  const page = await open("/runs", STILL);
  await page.getByRole("table").waitFor();
  const faults = await faultsOn(page, {
    "/pipelines": "Published",
    "/runs": "Out of stock",
    "/runs?q=4711": "Send with the key 4711",
    [`/runs/${failed.runId}`]: "Emit Signal",
    [`/runs/${parked.runId}`]: "Manager approves",
    "/signals": "Reached nobody",
    [`/signals?firing=${firingId}`]: "They differ in a prefix",
    "/signals?tab=saved": "The next wait",
    "/signals?tab=map": "Nobody listens",
    "/overview": "on average",
    "/settings": "stripeKey",
    "/settings?tab=tokens": "Auditor",
    "/settings?tab=retention": "Keep firings",
    "/settings?tab=server": "SQLite",
    "/inbox": "Answer with data",
  });
  await page.getByRole("button", { name: "Answer with data" }).click();
  await page.getByRole("button", { name: "Send" }).waitFor();
  expect([...faults, ...(await faultsInBothThemes(page))]).toEqual([]);
});
