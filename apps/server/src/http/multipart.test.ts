import { expect, test } from "vitest";
import { readMultipart } from "./multipart.ts";

const read = (text) => readMultipart(Buffer.from(text), "multipart/form-data; boundary=bb");
const part = (content, more = "") => `--bb\r\nContent-Disposition: form-data; name="a"${more}\r\n\r\n${content}\r\n`;

test.each([
  ["with no headers", "--bb\r\n\r\n\r\n"],
  ["with no name", "--bb\r\na:b\r\n\r\nx\r\n"],
])("a million parts %s are refused as too many", async (_, empty) => {
  await expect(read(`${empty.repeat(1e6)}--bb--`)).rejects.toMatchObject({ code: "too-large" });
});

test("a form is read the same wherever a slice ends, and one that is cut off there is refused", async () => {
  const content = "ü\r\n--b\r\n";
  const file = { filename: "f", type: "text/plain", size: 9, base64: Buffer.from(content).toString("base64") };
  for (let length = 16_150; length < 16_340; length++) {
    const long = "x".repeat(length);
    const text = part(long) + part(content, '; filename="f"') + part(content);
    expect((await read(`${text}--bb--\r\n`)).map(([, value]) => value)).toEqual([long, file, content]);
    await expect(read(text.slice(0, 16_385))).rejects.toMatchObject({ code: "malformed-form" });
  }
});
