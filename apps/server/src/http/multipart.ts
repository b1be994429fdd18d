import { once } from "node:events";
import { buffer } from "node:stream/consumers";
import { Busboy } from "@fastify/busboy";
import { Fault, type Json, LIMITS } from "@signalbox/model";
import { giveWay } from "@signalbox/nodes/server";

type Part = [name: string, value: Json];

export const MOST_FIELDS = 10_000;
/** About 20 ms of the smallest parts. */
const SLICE = 16_384;

export const tooManyFields = (): Fault => new Fault("too-large", "The form has more than 10,000 fields.", 413);

async function partsOf(bytes: Buffer, contentType: string): Promise<Part[]> {
  const parts: Promise<Part>[] = [];
  const limits = { fieldSize: LIMITS.valueBytes, parts: MOST_FIELDS };
  const parser = new Busboy({ headers: { "content-type": contentType }, limits });
  let refusal: unknown;
  parser.on("error", (error) => (refusal ??= error)).on("partsLimit", () => (refusal ??= tooManyFields()));
  parser.on("field", (name = "", value) => parts.push(Promise.resolve([name, value])));
  parser.on("file", (name = "", stream, filename = "", _encoding, type) => {
    const read = buffer(stream).then(
      (file): Part => [name, { filename, type, size: file.length, base64: file.toString("base64") }],
    );
    // A file that is cut off fails the parser too, which is heard first.
    read.catch(() => {});
    parts.push(read);
  });
  const finished = once(parser, "finish");
  finished.catch(() => {});
  for (let from = 0; from < bytes.length && !refusal; from += SLICE) {
    if (from > 0) await giveWay();
    parser.write(bytes.subarray(from, from + SLICE));
  }
  if (!refusal) await Promise.all([finished, parser.end()]);
  if (refusal) throw refusal;
  return Promise.all(parts);
}

/** A file becomes `{filename, type, size, base64}`. Node's own reader refuses what .NET sends, and knows no charsets. */
export const readMultipart = (bytes: Buffer, contentType: string): Promise<Part[]> =>
  partsOf(bytes, contentType).catch((error) => {
    throw error instanceof Fault ? error : new Fault("malformed-form", "The body is not a valid multipart form.", 400);
  });
