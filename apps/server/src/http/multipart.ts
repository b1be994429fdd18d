import { once } from "node:events";
import { buffer } from "node:stream/consumers";
import { Busboy } from "@fastify/busboy";
import { Fault, type Json, LIMITS } from "@signalbox/model";

type Part = [name: string, value: Json];

async function partsOf(bytes: Buffer, contentType: string): Promise<Part[]> {
  const parts: Promise<Part>[] = [];
  const parser = new Busboy({ headers: { "content-type": contentType }, limits: { fieldSize: LIMITS.valueBytes } });
  parser.on("field", (name = "", value) => parts.push(Promise.resolve([name, value])));
  parser.on("file", (name = "", stream, filename = "", _encoding, type) => {
    const read = buffer(stream).then(
      (file): Part => [name, { filename, type, size: file.length, base64: file.toString("base64") }],
    );
    // A file that is cut off fails the parser too, which is heard first.
    read.catch(() => {});
    parts.push(read);
  });
  await once(parser.on("error", () => {}).end(bytes), "finish");
  return Promise.all(parts);
}

/** A file becomes `{filename, type, size, base64}`. Node's own reader refuses what .NET sends, and knows no charsets. */
export const readMultipart = (bytes: Buffer, contentType: string): Promise<Part[]> =>
  partsOf(bytes, contentType).catch(() => {
    throw new Fault("malformed-form", "The body is not a valid multipart form.", 400);
  });
