import { buffer } from "node:stream/consumers";
import { promptedModel } from "@signalbox/testing/prompted-model";
import { afterAll, expect, test } from "vitest";
import { AddressGuard } from "../../../server/address-guard.ts";
import { inMemory } from "../../../server/memory.ts";
import { configSchema } from "../config.ts";
import { createExecutor } from "./executor.ts";

const executor = createExecutor({ guard: new AddressGuard(["127.0.0.1"]) });
const model = await promptedModel();
afterAll(() => Promise.all([executor.close(), model.close()]));

async function beginTurn() {
  const seen = { said: "", rooms: [] };
  const memory = {
    receive: async (chunks) => inMemory(await buffer(chunks)),
    hold: async (size) => void seen.rooms.push({ size, said: seen.said.length }),
  };
  const result = executor.run(configSchema.parse({ llm: model.llm, prompt: "Hello" }), {
    call: { attempt: 1, input: { messages: [{ role: "user", text: "Hello" }], tools: [] } },
    signal: new AbortController().signal,
    secrets: { conceal() {} },
    memory,
    say: (text) => (seen.said += text),
  });
  return { seen, result, turn: await model.nextTurn() };
}

test.each([
  ["many pieces", Array(200).fill("x".repeat(10_000))],
  ["one piece", ["x".repeat(2_000_000)]],
])("a long reply in %s is read only once there is room for it", async (_, pieces) => {
  const { seen, result, turn } = await beginTurn();
  turn.say(...pieces).end();
  expect([(await result).outputs.text.length, seen.said.length]).toEqual([2_000_000, 2_000_000]);
  expect(seen.rooms.map(({ size, said }) => [size > 1_900_000, said < 500_000])).toEqual([[true, true]]);
});

test("an ordinary reply is handed on as it comes and takes no room, however much its events weigh", async () => {
  const { seen, result, turn } = await beginTurn();
  for (let said = 300; said <= 2400; said += 300) {
    turn.say(...Array(300).fill("x"));
    await expect.poll(() => seen.said.length, { interval: 5 }).toBe(said);
  }
  turn.end();
  expect([(await result).outputs.text.length, seen.rooms]).toEqual([2400, []]);
});
