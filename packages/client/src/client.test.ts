import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { ApiError, Client } from "./index.ts";

const json =
  (status, body, headers = {}) =>
  (response) =>
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
const hangUp = (response) => response.destroy();

/** A server that gives these replies in turn, the last one for good. */
async function scripted(...replies) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { url, headers } = request;
    requests.push({ url, headers, body: await text(request), at: performance.now() });
    (replies[requests.length - 1] ?? replies.at(-1))(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const client = new Client({ url: `http://127.0.0.1:${server.address().port}/`, token: "t", retries: 2 });
  return { client, requests };
}

test("a start whose reply is lost is sent again with the same idempotency key, and the next start gets another", async () => {
  const { client, requests } = await scripted(hangUp, json(201, { runId: "r" }));
  expect(await client.start("p")).toEqual({ runId: "r" });
  await client.start("p");
  const [first, repeat, next] = requests.map(({ headers }) => headers["idempotency-key"]);
  expect(repeat).toBe(first);
  expect(next).not.toBe(first);
});

test("a start may wait for longer than one request is held", async () => {
  const { client, requests } = await scripted(json(201, { runId: "r" }), json(200, { runId: "r", endedAt: "then" }));
  expect(await client.start("p", { wait: Number.POSITIVE_INFINITY })).toMatchObject({ endedAt: "then" });
  expect(requests.map(({ url }) => url)).toEqual(["/api/pipelines/p/runs?wait=50000", "/api/runs/r?wait=50000"]);
});

test("the overview's items are its pipelines, and a backup keeps its bytes", async () => {
  const { client } = await scripted(
    json(200, { waitBoundsMs: [1000], pipelines: [{ id: "p" }], next: null }),
    (response) => response.writeHead(200, { "content-type": "application/vnd.sqlite3" }).end(Buffer.from([0xff, 0])),
  );
  expect(await client.list("GET /api/overview")).toEqual([{ id: "p" }]);
  expect([...new Uint8Array(await (await client.request("GET /api/backup")).arrayBuffer())]).toEqual([0xff, 0]);
});

test("an emit is sent again with the same id, no sooner than Retry-After says", async () => {
  const { client, requests } = await scripted(
    json(503, { code: "store-unavailable" }, { "retry-after": "1" }),
    json(200, {}),
  );
  await client.emit("Paid", { key: 7 });
  expect(JSON.parse(requests[0].body)).toEqual({ signal: "Paid", key: 7, id: expect.any(String) });
  expect(requests[1].body).toBe(requests[0].body);
  expect(requests[1].at - requests[0].at).toBeGreaterThanOrEqual(1000);
});

test("an answer, a publish and a conditional save are not repeated if they may have taken effect", async () => {
  const { client, requests } = await scripted(hangUp);
  const unreachable = { status: 0, code: "unreachable" };
  await expect(client.answer("r", { signal: "Paid" })).rejects.toMatchObject(unreachable);
  await expect(client.publish("p")).rejects.toMatchObject(unreachable);
  await expect(client.saveDraft("p", {}, 3)).rejects.toMatchObject(unreachable);
  expect(requests).toHaveLength(3);
});

test("any request is repeated when the server says that it did nothing, but only so often", async () => {
  const { client, requests } = await scripted(json(503, { code: "overloaded" }));
  await expect(client.answer("r", { signal: "Paid" })).rejects.toMatchObject({ code: "overloaded" });
  expect(requests).toHaveLength(3);
});

test("a problem becomes an ApiError, and so does a proxy's error page", async () => {
  const problem = { status: 422, code: "invalid-pipeline", detail: "No.", problems: [{ code: "no-trigger" }] };
  const { client } = await scripted(json(422, problem), (response) => response.writeHead(413).end("<html>"));
  await expect(client.publish("p")).rejects.toMatchObject({ ...problem, message: "No." });
  await expect(client.publish("p")).rejects.toSatisfy((error) => error instanceof ApiError && error.status === 413);
});

test("names and keys stay text in the address, and a list follows its pages", async () => {
  const { client, requests } = await scripted(
    json(200, {}),
    json(200, { runs: ["a"], next: "c" }),
    json(200, { runs: ["b"], next: null }),
  );
  await client.request("GET /api/signals/:name", { params: { name: "a/b?c" } });
  expect(await client.list("GET /api/runs", { query: { key: "x&y", status: undefined, limit: undefined } })).toEqual([
    "a",
    "b",
  ]);
  expect(requests.map(({ url }) => url)).toEqual([
    "/api/signals/a%2Fb%3Fc",
    "/api/runs?key=x%26y&limit=1000",
    "/api/runs?key=x%26y&limit=1000&cursor=c",
  ]);
});

test("an aborted request is not repeated", async () => {
  const abort = new AbortController();
  const { client, requests } = await scripted(() => abort.abort());
  await expect(client.request("GET /api/me", { signal: abort.signal })).rejects.toMatchObject({ name: "AbortError" });
  expect(requests).toHaveLength(1);
});

test("a subscription joins split events, connects again, and gives up once it is refused", async () => {
  const stream = (response) => {
    response.write(':\n\ndata: {"kinds":["ru');
    setTimeout(() => response.end('ns"],"runs":null}\n\n'), 20);
  };
  const { client } = await scripted(stream, stream, json(401, { code: "unauthorized" }));
  const changes = [];
  const error = await new Promise((onError) =>
    client.subscribe({ onChange: (change) => changes.push(change), onError }),
  );
  expect(error.status).toBe(401);
  expect(changes).toEqual(Array(2).fill({ kinds: ["runs"], runs: null }));
});

test("an id that would turn the address into another route's is refused before anything is sent", async () => {
  const { client, requests } = await scripted(json(200, {}));
  for (const id of ["", ".", "..", undefined]) {
    await expect(client.cancel(id)).rejects.toMatchObject({ status: 400, code: "invalid-field" });
  }
  expect(requests).toEqual([]);
});

test("a long wait for a run is made of holds that a proxy allows", async () => {
  const { client, requests } = await scripted(json(200, { endedAt: null }), hangUp, json(200, { endedAt: "now" }));
  expect(await client.run("r", { wait: Infinity })).toEqual({ endedAt: "now" });
  expect(requests.map(({ url }) => url)).toEqual(Array(3).fill("/api/runs/r?wait=50000"));
});

test("an idempotency key may be any text, and an empty one is left for the server to refuse", async () => {
  const { client, requests } = await scripted(json(201, {}));
  for (const idempotencyKey of ["注文 7\n", ""]) await client.start("p", { idempotencyKey });
  expect(requests.map(({ headers }) => headers["idempotency-key"])).toEqual(["%E6%B3%A8%E6%96%87 7%0A", ""]);
});
