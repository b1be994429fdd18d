import { LIMITS } from "@signalbox/model";
import { graph, ONE_DAY, serverForFile } from "@signalbox/testing";
import { newPerson } from "@signalbox/testing/people";
import { expect, test } from "vitest";

const server = await serverForFile();
const numbers = (count) => Array.from({ length: count }, (_, number) => number);

/** Each item comes once, and no page is much past the limit. */
async function expectBounded(client, route, { count, params }) {
  const pages = [];
  for (let cursor: string | null | undefined; cursor !== null; cursor = pages.at(-1).next)
    pages.push(await client.request(route, { params, query: { limit: 1000, cursor } }));
  const items = pages.flatMap((page) => Object.values(page).find(Array.isArray)).map(({ id, name }) => id ?? name);
  expect([items.length, new Set(items).size], route).toEqual([count, count]);
  expect(pages.length, route).toBeGreaterThan(1);
  for (const page of pages) expect(JSON.stringify(page).length, route).toBeLessThan(1.5 * LIMITS.pageBytes);
}

test("a page of long tasks ends early", async () => {
  const ann = await newPerson(server);
  const text = "{{ 'x'.repeat(100000) }}";
  const nodes = {
    start: { type: "manual" },
    each: { type: "for-each", items: numbers(35), concurrency: 35 },
    ask: { type: "ask", people: ann.email, title: text, message: text, timeout: ONE_DAY },
  };
  const { runId } = await server.startRun(graph(nodes, "start -> each", "each:each -> ask"));
  await expect.poll(async () => (await server.client.run(runId)).status).toBe("waiting");
  await expectBounded(ann.client, "GET /api/tasks", { count: 35 });
});

test("a page of large Models ends early", async () => {
  const body = { schema: { type: "object", description: "x".repeat(1e6) } };
  for (const number of numbers(7))
    await server.client.request("PUT /api/models/:name", { params: { name: `M${number}` }, body });
  await expectBounded(server.client, "GET /api/models", { count: 7 });
});
