import { gzipSync } from "node:zlib";
import { graph, serverForFile } from "@signalbox/testing";
import { ALLOW_MOCKS, mockHttp } from "@signalbox/testing/mocks";
import { expect, test } from "vitest";

const server = await serverForFile(ALLOW_MOCKS);
const ROWS = 35_000;
// A little over 1 MiB, so that a compressed one must ask for room twice.
const body = Buffer.from(JSON.stringify(Array(ROWS).fill({ name: "customer", tags: ["a"] })));

test.each([
  ["plain", { "content-length": `${body.length}` }, body],
  ["chunked and compressed", { "content-encoding": "gzip" }, gzipSync(body)],
])("%s replies, more than there are turns and room for, are all read", async (_, headers, sent) => {
  const api = await mockHttp(() => ({ headers: { "content-type": "application/json", ...headers }, body: sent }));
  const each = { type: "for-each", items: "{{ start.payload }}", concurrency: 40, result: "{{ get.body.length }}" };
  const nodes = {
    start: { type: "manual" },
    each,
    get: { type: "http-request", url: api.url },
    done: { type: "finish", output: "{{ each.results }}" },
  };
  const { runId } = await server.startRun(graph(nodes, "start -> each -> done", "each:each -> get"), Array(40).fill(0));
  expect(await server.output(runId)).toEqual(Array(40).fill(ROWS));
});
