import { serverForTest } from "@signalbox/testing";
import { commandLine } from "@signalbox/testing/command";
import { expect, test } from "vitest";

test("a value is printed whole, even with more lines than a call can have arguments", async () => {
  const server = await serverForTest();
  const value = "\n".repeat(130_000);
  await server.client.request("PUT /api/tables/:table/:key", { params: { table: "t", key: "k" }, body: { value } });
  const { status, stdout } = await commandLine(server).signalbox("table", "get", "t", "k");
  expect([status, stdout.length]).toEqual([0, value.length + 1]);
});
