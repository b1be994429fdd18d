import { once } from "node:events";
import { request } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { echoing, serverForFile } from "@signalbox/testing";
import { expect, test } from "vitest";

const server = await serverForFile();
const id = await server.publish(echoing());
const RUNS = `/api/pipelines/${id}/runs`;
const MIB = 2 ** 20;

const nested = (levels) => "[".repeat(levels) + "]".repeat(levels);
const post = (path, body, headers) => server.fetch(path, { method: "POST", body, headers });

/** A request whose body the test writes bit by bit. */
function upload(headers = {}) {
  const outgoing = request(server.url + RUNS, {
    method: "POST",
    agent: false,
    headers: { authorization: `Bearer ${server.token}`, connection: "keep-alive", ...headers },
  });
  const reply = new Promise((resolve) => outgoing.on("response", resolve).on("error", () => {}));
  return { outgoing, reply };
}

test.each([
  ["POST", RUNS, '{"data": 1}', 400, "unknown-field", 'does not take "data" (it takes payload, metadata)'],
  ["POST", RUNS, '{"payload": 1,}', 400, "malformed-json", "line 1, column 15"],
  ["POST", RUNS, `{"payload": ${nested(201)}}`, 400, "too-deep", "200 levels"],
  ["POST", `/api/pipelines/${id}/halt`, '{"why": 1}', 400, "unknown-field", '"why"'],
  ["POST", "/api/emit", '[{"signal": "A"}, {"key": 1}]', 400, "invalid-field", "`[1].signal` is required"],
  ["POST", "/api/pipelines/absent/runs", "", 404, "not-found", '"absent"'],
  ["PUT", "/api/pipelines/a%20b", "{}", 400, "invalid-field", "`id` may hold only"],
  ["GET", "/api/runs?state=failed", undefined, 400, "unknown-field", '"state"'],
  ["GET", "/api/runs?limit=1001", undefined, 400, "invalid-field", "`limit` must be at most 1000"],
  ["GET", "/api/runs?key=a&key=b", undefined, 400, "invalid-field", "`key` more than once"],
  ["GET", "/api/runs?cursor=%00", undefined, 400, "invalid-field", "`cursor`"],
  ["GET", "/api/runs/a%00", undefined, 400, "invalid-field", "control characters"],
  ["GET", "/api/runs/absent/journal", undefined, 404, "not-found", 'no run "absent"'],
  ["GET", "/api/emit", undefined, 405, "method-not-allowed", "takes POST"],
  ["GET", "/api/nothing", undefined, 404, "not-found", "no such route"],
])("%s %s is refused with a problem that names the cause (%#)", async (method, path, body, status, code, detail) => {
  const response = await server.fetch(path, { method, body });
  expect(response.headers.get("content-type")).toBe("application/problem+json");
  expect(await response.json()).toMatchObject({ status, code, detail: expect.stringContaining(detail) });
  expect(response.status).toBe(status);
});

test("a body is JSON whatever its content type, and may be left out", async () => {
  const asCurlSends = { "content-type": "application/x-www-form-urlencoded" };
  expect((await (await post(RUNS, '\uFEFF{"payload": "Zoë"}', asCurlSends)).json()).output).toBe("Zoë");
  expect((await post(RUNS)).status).toBe(201);
});

test("a payload of 200 levels comes back whole", async () => {
  expect(JSON.stringify((await (await post(RUNS, `{"payload": ${nested(200)}}`)).json()).output)).toBe(nested(200));
});

test("a body past 16 MiB is refused before it has ended, announced or not", async () => {
  const [announced, streamed] = [upload({ "content-length": 17 * MIB }), upload()];
  announced.outgoing.flushHeaders();
  streamed.outgoing.write(Buffer.alloc(16 * MIB + 1, " "));
  for (const { reply, outgoing } of [announced, streamed]) {
    expect((await reply).statusCode).toBe(413);
    outgoing.destroy();
  }
});

test("large bodies in flight are bounded, small requests pass meanwhile, and the room comes back", async () => {
  const large = JSON.stringify({ payload: 1 }).padEnd(8 * MIB);
  const statusOfLarge = async () => (await post(RUNS, large)).status;
  const uploads = Array.from({ length: 5 }, () => upload());
  for (const { outgoing } of uploads) outgoing.write(Buffer.alloc(15 * MIB, " "));
  const refused = await Promise.race(uploads.map(({ reply }) => reply));
  expect([refused.statusCode, refused.headers["retry-after"]]).toEqual([503, "1"]);
  expect((await post(RUNS, "{}")).status).toBe(201);
  for (const { outgoing } of uploads) outgoing.destroy();
  await expect.poll(statusOfLarge).toBe(201);
  for (let n = 0; n < 9; n++) expect(await statusOfLarge()).toBe(201);
});

test("the editor's pages carry a content security policy, and its assets are compressed and cached for good", async () => {
  const page = await fetch(`${server.url}/pipelines/a.b`);
  expect(page.headers.get("content-security-policy")).toContain("default-src 'self'");
  expect(page.headers.get("cache-control")).toBe("no-cache");
  const asset = await fetch(server.url + /\/assets\/[^"]+\.js/.exec(await page.text())[0]);
  expect([asset.headers.get("content-encoding"), asset.headers.get("cache-control")]).toEqual([
    "gzip",
    expect.stringContaining("immutable"),
  ]);
  const missing = await fetch(`${server.url}/assets/missing.js`);
  expect([missing.status, missing.headers.get("cache-control")]).toEqual([404, "no-cache"]);
});

test("a caller that names no host is told what came of its request", async () => {
  await server.fetch("/api/env/OLD", { method: "PUT", body: '{"value": 1}' });
  const remove = () => {
    const { hostname, port } = new URL(server.url);
    const socket = connect(Number(port), hostname);
    socket.write(`DELETE /api/env/OLD HTTP/1.0\r\nAuthorization: Bearer ${server.token}\r\n\r\n`);
    return text(socket);
  };
  expect(await remove()).toMatch(/^HTTP\S+ 204/);
  expect(await remove()).toMatch(/^HTTP\S+ 404.*"not-found"/s);
});

test("no path leads out of the editor's folder", async () => {
  for (const path of ["/../package.json", "/%2e%2e/package.json", "/assets/..%2f..%2fpackage.json"]) {
    const [reply] = await once(request(server.url, { path }).end(), "response");
    expect(Buffer.concat(await reply.toArray()).toString()).not.toContain("@signalbox/editor");
  }
});
