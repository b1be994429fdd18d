import { expect, test } from "vitest";
import { fromBinaryEvent } from "./cloud-events.ts";

const event = (headers, bytes = Buffer.alloc(0)) =>
  fromBinaryEvent(
    { "ce-specversion": "1.0", "ce-type": "Paid", "ce-source": "/shop", "ce-id": "1", ...headers },
    bytes,
  );

test.each([
  ['"a b"', "a b"],
  ['"a \\"b\\" %25"', 'a "b" %'],
  ["%22a%20b%22", '"a b"'],
  ["Zo%C3%AB", "Zoë"],
  [Buffer.from("Zoë").toString("latin1"), "Zoë"],
  ["100%", "100%"],
])("the header value %s is the text %s, in every attribute", async (header, text) => {
  const emit = await event({ "ce-subject": header, "ce-type": header, "ce-id": header });
  expect(emit).toMatchObject({ key: text, signal: text, id: `/shop ${text}` });
});

test("data is read in its charset, and bytes that are no text are kept", async () => {
  const payloadAs = async (type) => (await event({ "content-type": type }, Buffer.of(0xeb))).payload;
  expect(await payloadAs("text/plain; charset=iso-8859-1")).toBe("ë");
  expect(await payloadAs("application/octet-stream")).toMatchObject({ base64: "6w==" });
});
