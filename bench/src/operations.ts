import { MILLISECONDS_IN } from "@signalbox/model";
import { openPostgresStore, openSqliteStore } from "@signalbox/store";
import { freePort } from "@signalbox/testing/free-port";
import { TestServer } from "@signalbox/testing/server";
import { KEYS_IN_ONE_WAIT, keyOf, writeHistory } from "./history.ts";

export interface RequestFigures {
  what: string;
  /** The first time that it is asked after a start of the server. */
  firstMs: number;
  medianMs: number;
}

const TRIES = 7;

async function copyToPostgres(folder: string, url: string): Promise<void> {
  const [source, target] = await Promise.all([openSqliteStore({ folder }), openPostgresStore({ url })]);
  await target.fill(source.pages());
  await Promise.all([source.close(), target.close()]);
}

/** A running server with a month of history, in SQLite or in this empty PostgreSQL database. The caller disposes of it. */
export async function serverWithHistory(runs: number, databaseUrl?: string): Promise<TestServer> {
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
  const { next: secondPage } = await client.request("GET /api/inbox", { query: { pipeline: "gathering" } });
  const explanation = async (sent: string) => {
    await client.emit("Paid", { key: sent });
    const { firings } = await client.request("GET /api/firings", { query: { limit: 1 } });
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
    "count: all": "runs/count",
    "count: a busy pipeline": "runs/count?pipeline=orders-0",
    "count: to cancel, by a common value": "runs/count?q=large&action=cancel",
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
export async function timeRequests(server: TestServer): Promise<RequestFigures[]> {
  const figures: RequestFigures[] = [];
  for (const [what, path] of Object.entries(await requestsFor(server))) {
    const times: number[] = [];
    while (times.length < TRIES) {
      const began = performance.now();
      const response = await server.fetch(`/api/${path}`);
      const text = await response.text();
      if (!response.ok) throw new Error(`${path} gave ${response.status}: ${text}`);
      times.push(performance.now() - began);
    }
    figures.push({ what, firstMs: times[0] as number, medianMs: times.sort((a, b) => a - b)[TRIES >> 1] as number });
  }
  return figures;
}

export async function measureOperations(runs = 1_000_000, databaseUrl?: string): Promise<RequestFigures[]> {
  const server = await serverWithHistory(runs, databaseUrl);
  try {
    return await timeRequests(server);
  } finally {
    await server.dispose();
  }
}
