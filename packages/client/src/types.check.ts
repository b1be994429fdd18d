// Never run: the compiler checks that each line is, or is not, accepted.
import type { Client, Run } from "./index.ts";

interface Signals {
  Paid: { amount: number };
  Pinged: { note?: string };
}

export async function typed(client: Client<Signals>, untyped: Client): Promise<Run[]> {
  await client.emit("Paid", { key: 7, payload: { amount: 1 } });
  await client.emit("Pinged");
  await untyped.emit("Anything");
  const own: Signals = { Paid: { amount: 1 }, Pinged: { note: undefined } };
  await untyped.emit("Anything", { payload: own, metadata: own });
  const { runId, waits } = await client.start("orders", { payload: own, metadata: own });
  await client.answer(runId, { signal: "resume" });
  await client.answer(runId, { signal: waits[0]?.answerWith ?? "" });
  (await client.list("GET /api/overview")).map(({ name }) => name);
  // @ts-expect-error an answer with an undeclared signal
  await client.answer(runId, { signal: "Payd" });
  // @ts-expect-error an answer with no payload
  await client.answer(runId, { signal: "Paid" });
  // @ts-expect-error an undeclared signal
  await client.emit("Payd", { payload: { amount: 1 } });
  // @ts-expect-error a payload of another type
  await client.emit("Paid", { payload: { amount: "1" } });
  // @ts-expect-error a missing payload
  await client.emit("Paid");
  // @ts-expect-error another signal's payload
  await client.emitAll([{ signal: "Paid", payload: { note: "" } }]);
  // @ts-expect-error a missing parameter
  await client.request("GET /api/runs/:id");
  // @ts-expect-error an unknown filter
  await client.request("GET /api/runs", { query: { state: "failed" } });
  return client.list("GET /api/runs", { query: { status: "failed" } });
}
