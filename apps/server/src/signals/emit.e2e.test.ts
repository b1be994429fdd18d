import { serverForFile, unique, waitingFor } from "@signalbox/testing";
import { CloudEvent, HTTP } from "cloudevents";
import { expect, test } from "vitest";

const server = await serverForFile();
const { client } = server;

const send = async ({ headers, body }) => (await server.fetch("/api/emit", { method: "POST", headers, body })).json();

async function parked() {
  const type = unique("com.shop.paid.");
  const { runId } = await server.startRun(waitingFor(type), { key: "o-1" });
  return { runId, event: { type, source: "/shop", id: "1", subject: "o-1" } };
}

test.each(["binary", "structured"])(
  "a %s CloudEvent is an emit, and its source and id find duplicates",
  async (mode) => {
    const { runId, event } = await parked();
    const emit = (more) => send(HTTP[mode](new CloudEvent({ ...event, data: { by: "Zoë" }, region: "eu", ...more })));
    expect((await emit()).reached).toEqual([runId]);
    expect(await server.output(runId)).toEqual({ by: "Zoë" });
    expect((await emit()).outcome).toBe("duplicate");
    expect((await emit({ source: "/till" })).outcome).toBe("saved");
  },
);

test.each([
  ["binary", { datacontenttype: "text/plain", data: "12" }, "12"],
  ["structured", { datacontenttype: "application/json", data: Buffer.from("[1]") }, [1]],
  ["binary", {}, {}],
])("a %s CloudEvent's data is read by its content type (%#)", async (mode, data, payload) => {
  const { runId, event } = await parked();
  await send(HTTP[mode](new CloudEvent({ ...event, ...data })));
  expect(await server.output(runId)).toEqual(payload);
});

test("a binary CloudEvent's headers are percent-decoded, and one that is missing is named", async () => {
  const { runId, event } = await parked();
  const { "ce-id": id, ...headers } = HTTP.binary(new CloudEvent({ ...event, subject: "o%2D1" })).headers;
  expect((await send({ headers })).detail).toContain("ce-id");
  expect((await send({ headers: { ...headers, "ce-id": id } })).reached).toEqual([runId]);
});

test("a batch of CloudEvents is all or nothing", async () => {
  const { runId, event } = await parked();
  const headers = { "content-type": "application/cloudevents-batch+json" };
  const batch = (...events) => send({ headers, body: JSON.stringify(events.map((fields) => new CloudEvent(fields))) });
  expect((await batch(event, { ...event, type: "undeclared" })).code).toBe("unknown-signal");
  expect(await batch(event)).toMatchObject([{ reached: [runId] }]);
});

test("firings and saved signals are listed by signal and key, and read one by one with their payloads", async () => {
  const signal = unique("S");
  await server.publish(waitingFor(signal));
  await client.emitAll(["a", "b", "a"].map((key, n) => ({ signal, key, payload: { n } })));
  const query = { signal, key: "a", limit: 1 };
  const [firings, saved] = [
    await client.list("GET /api/firings", { query }),
    await client.list("GET /api/saved-signals", { query }),
  ];
  const payloads = (route, ids) =>
    Promise.all(ids.map(async (id) => (await client.request(route, { params: { id } })).payload));
  expect(
    await payloads(
      "GET /api/firings/:id",
      firings.map(({ firingId }) => firingId),
    ),
  ).toEqual([{ n: 2 }, { n: 0 }]);
  expect(
    await payloads(
      "GET /api/saved-signals/:id",
      saved.map(({ id }) => id),
    ),
  ).toEqual([{ n: 2 }, { n: 0 }]);
});
