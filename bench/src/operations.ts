import { MILLISECONDS_IN } from "@signalbox/model";
import { openPostgresStore, openSqliteStore } from "@signalbox/store";
import { launchChromium } from "@signalbox/testing/browser";
import { freePort } from "@signalbox/testing/free-port";
import { graph } from "@signalbox/testing/pipelines";
import { TestServer } from "@signalbox/testing/server";
import { KEYS_IN_ONE_WAIT, keyOf, writeHistory } from "./history.ts";
import { check, median, milliseconds } from "./measure.ts";
import { show, table } from "./table.ts";

const TRIES = 7;
const STEPS = 50_000;

async function copyToPostgres(folder: string, url: string): Promise<void> {
  const [source, target] = await Promise.all([openSqliteStore({ folder }), openPostgresStore({ url })]);
  await target.fill(source.pages());
  await Promise.all([source.close(), target.close()]);
}

/** A running server with a month of history, in SQLite or in this empty PostgreSQL database. The caller disposes of it. */
async function serverWithHistory(runs: number, databaseUrl?: string): Promise<TestServer> {
  const server = new TestServer(await freePort(), { args: databaseUrl ? ["--database-url", databaseUrl] : [] });
  try {
    await writeHistory(server.data, runs);
    if (databaseUrl) await copyToPostgres(server.data, databaseUrl);
    await server.start();
    return server;
  } catch (error) {
    await server.dispose();
    throw error;
  }
}

/** The paths to time, by what they ask for. */
async function requestsFor({ client }: TestServer): Promise<Record<string, string>> {
  const [key, ended] = [keyOf(20), keyOf(22)];
  const daysAgo = (days: number) => new Date(Date.now() - days * MILLISECONDS_IN.days).toISOString();
  const [parked] = await client.list("GET /api/runs", { query: { key } });
  const [gathering] = await client.list("GET /api/runs", { query: { pipeline: "gathering" } });
  const { next: secondPage } = await client.request("GET /api/inbox", { query: { pipeline: "gathering" } });
  const explanation = async (sent: string) => {
    await client.emit("Paid", { key: sent });
    const { firings } = await client.request("GET /api/firings", { query: { key: sent, limit: 1 } });
    check(firings[0]?.outcome === "saved", firings);
    return `firings/${firings[0]?.firingId}/explanation`;
  };
  return {
    "runs: newest": "runs",
    "runs: 1,000 parked": "runs?status=waiting&limit=1000",
    "runs: a busy pipeline": "runs?pipeline=orders-0",
    "runs: a rare status": "runs?status=failed",
    "runs: a busy pipeline and a status that it never has": "runs?pipeline=orders-0&status=cancelled",
    "runs: by id": `runs?q=${parked?.runId}`,
    "runs: by key": `runs?q=${key}`,
    "runs: by key in a busy pipeline": `runs?key=${key}&pipeline=orders-0`,
    "runs: a common metadata value": "runs?q=large",
    "runs: a common value and a rare status": "runs?q=large&status=failed",
    "runs: two common filters that exclude each other": "runs?q=large&pipeline=orders-0",
    "runs: an old day": `runs?status=waiting&from=${daysAgo(29)}&to=${daysAgo(28)}`,
    "runs: keys that are nearly the one sought": "similar-keys?q=20",
    "count: all": "run-count",
    "count: a busy pipeline": "run-count?pipeline=orders-0",
    "count: to cancel, by a common value": "run-count?q=large&action=cancel",
    "inbox: nearest": "inbox",
    "inbox: a busy pipeline": "inbox?pipeline=orders-0",
    "inbox: a pipeline that only has delays": "inbox?pipeline=sleeping",
    "inbox: the second page of one wait": `inbox?cursor=${secondPage}`,
    "inbox: by key": `inbox?q=${key}`,
    "inbox: by one key of a large wait": `inbox?q=part-${KEYS_IN_ONE_WAIT - 1}`,
    "inbox: a common metadata value": "inbox?q=large",
    "firings: newest": "firings",
    "firings: by key": `firings?signal=Paid&key=${ended}`,
    "firings: a rare outcome": "firings?outcome=no-listener",
    "firings: a busy signal and an outcome that it never has": "firings?signal=Paid&outcome=duplicate",
    "explanation: a near miss": await explanation("#20"),
    "explanation: already answered": await explanation(ended),
    "explanation: an unknown key": await explanation("unheard-of"),
    "journal: the first page": `runs/${parked?.runId}/journal`,
    "missed signals: of a parked run": `runs/${parked?.runId}/missed-signals`,
    "missed signals: of a large wait": `runs/${gathering?.runId}/missed-signals`,
    "saved signals": "saved-signals?signal=Paid",
    "signal map": "signal-map",
    "overview: 24 hours": "overview?range=24h",
    "overview: 7 days": "overview?range=7d",
    "overview: 30 days": "overview?range=30d",
    "parked per node": "pipelines/orders-0/parked",
    pipelines: "pipelines",
  };
}

/** Times each list, search and chart request through HTTP, until its last byte. */
async function timeRequests(server: TestServer, title: string): Promise<void> {
  const requests = await requestsFor(server);
  const row = table(title, "request", "first, ms", `median of ${TRIES}, ms`);
  for (const [what, path] of Object.entries(requests)) {
    const ask = async () => {
      const response = await server.fetch(`/api/${path}`);
      const text = await response.text();
      check(response.ok, { path, text });
    };
    const times: number[] = [];
    while (times.length < TRIES) times.push(await milliseconds(ask));
    row(what, times[0] as number, median(times));
  }
}

/* These run in the page at each frame, and give the time once it shows something. */
const isOpen = () =>
  document.querySelector("[role=option]") && document.querySelector(".react-flow__node") && performance.now();
const isWhole = (steps: number) =>
  Number(document.querySelector("[type=range]")?.getAttribute("max")) > steps && performance.now();

/** From the start of a page load in headless Chromium, with scripts in the cache. */
async function timeLongRun(server: TestServer): Promise<void> {
  const each = { type: "for-each", items: "{{ start.payload }}" };
  const note = { type: "set", values: { last: "{{ each.item }}" } };
  const file = graph({ start: { type: "manual" }, each, note }, "start -> each", "each:each -> note");
  const { runId } = await server.startRun(file, [...Array(STEPS).keys()]);
  await server.output(runId);
  const browser = await launchChromium();
  try {
    const context = await browser.newContext({ baseURL: server.url, viewport: { width: 1440, height: 900 } });
    await context.request.post("/api/sign-in", { headers: { authorization: `Bearer ${server.token}` } });
    const page = await context.newPage();
    const timeOf = async (shows: (steps: number) => unknown) =>
      Number(await (await page.waitForFunction(shows, STEPS)).jsonValue());
    const [opened, whole]: [number[], number[]] = [[], []];
    while (opened.length < TRIES) {
      await page.goto("about:blank");
      await page.goto(`/runs/${runId}`, { waitUntil: "commit" });
      opened.push(await timeOf(isOpen));
      whole.push(await timeOf(isWhole));
    }
    const row = table(`The page of a run with ${show(STEPS)} steps`, "until it shows", `median of ${TRIES}, ms`);
    row("the graph and the timeline", median(opened));
    row("all the steps", median(whole));
  } finally {
    await browser.close();
  }
}

/** On SQLite, or on this empty PostgreSQL database. */
export async function measureOperations(runs: number, databaseUrl?: string): Promise<void> {
  const server = await serverWithHistory(runs, databaseUrl);
  try {
    const store = databaseUrl ? "PostgreSQL" : "SQLite";
    await timeRequests(server, `Operations on ${store}: ${show(runs)} runs, ${show(runs / 10)} of them parked`);
    await timeLongRun(server);
  } finally {
    await server.dispose();
  }
}
