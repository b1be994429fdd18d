import { EventEmitter } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { ownPages } from "./own-pages.ts";

test("large pages that nobody reads take no more than the pool of replies, and never undo a post", async () => {
  const app = ownPages()
    .all("/", (c) => c.html("x".repeat(15 * 2 ** 20)))
    .onError((error, c) => c.text(error.code, 503));
  const socket = new EventEmitter();
  onTestFinished(() => void socket.emit("close"));
  const statusOf = async (method) =>
    (await app.request("/", { method }, { incoming: { socket }, outgoing: new EventEmitter() })).status;
  const statuses = [];
  for (const method of ["GET", "GET", "GET", "GET", "GET", "POST"]) statuses.push(await statusOf(method));
  expect(statuses).toEqual([200, 200, 200, 200, 503, 200]);
  socket.emit("close");
  expect(await statusOf("GET")).toBe(200);
});
