import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { ApiRouter } from "./api-router.ts";

test("an error that escapes from a route is logged, and its caller is not left waiting", async () => {
  const logged = [];
  const router = new ApiRouter({ error: ({ err }) => logged.push(err.message) });
  router.add("GET", "/api/early", () => Promise.reject(new Error("early")));
  router.add("GET", "/api/late", async ({ outgoing }) => {
    outgoing.writeHead(200).flushHeaders();
    throw new Error("late");
  });
  const server = createServer((incoming, outgoing) => router.serve({ incoming, outgoing }));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const read = async (name) => (await fetch(`http://127.0.0.1:${server.address().port}/api/${name}`)).json();
  expect(await read("early")).toMatchObject({ status: 500, code: "internal" });
  await expect(read("late")).rejects.toThrow();
  expect(logged).toEqual(["early", "late"]);
});
