import { expect, onTestFinished, test, vi } from "vitest";
import { readEmits } from "./emit-body.ts";

const data = Object.fromEntries(Array.from({ length: 30_000 }, (_, index) => [`k${index}`, index]));
const json = Buffer.from(JSON.stringify(data));
const event = { specversion: "1.0", type: "Paid", source: "shop", id: "1" };

test.each([
  ["in binary mode", json, Object.fromEntries(Object.entries(event).map(([name, value]) => [`ce-${name}`, value]))],
  [
    "in base64",
    Buffer.from(JSON.stringify({ ...event, data_base64: json.toString("base64") })),
    { "content-type": "application/cloudevents+json" },
  ],
])("a large event's data is read in slices %s", async (_, bytes, headers) => {
  const parse = vi.spyOn(JSON, "parse");
  onTestFinished(() => parse.mockRestore());
  const { payload } = await readEmits(bytes, { incoming: { headers } });
  const pieces = parse.mock.calls.filter(([text]) => /"k\d+":/.test(text));
  expect(Math.max(...pieces.map(([text]) => text.length))).toBeLessThan(json.length / 2);
  expect(payload).toEqual(data);
});
