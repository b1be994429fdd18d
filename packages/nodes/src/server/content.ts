import { promisify } from "node:util";
import { brotliDecompress, unzip } from "node:zlib";
// Node's own decoder reads windows-1252 as Latin-1, and so loses the euro sign and curly quotes.
import { normalizeEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { LIMITS } from "@signalbox/model";

export const URL_ENCODED = "application/x-www-form-urlencoded";

export const mediaTypeOf = (contentType = ""): string => (contentType.split(";", 1)[0] as string).trim().toLowerCase();

export const isJsonType = (contentType?: string): boolean => /[/+]json$|\/x-amz-json-/.test(mediaTypeOf(contentType));

/** The encoding that a content type names, else UTF-8. */
const encodingOf = (contentType = ""): string =>
  normalizeEncoding(/;\s*charset="?([^\s";]+)/i.exec(contentType)?.[1] ?? "") ?? "utf-8";

/** Bytes that are not text in their encoding are kept, as a file. */
export function textOrBytes(bytes: Buffer, contentType: string | undefined): string | { base64: string } {
  try {
    return new TextDecoder(encodingOf(contentType), { fatal: true }).decode(bytes);
  } catch {
    return { base64: bytes.toString("base64") };
  }
}

const bounded =
  (undo: typeof unzip) =>
  (bytes: Buffer, most: number = LIMITS.valueBytes) =>
    promisify(undo)(bytes, { maxOutputLength: most });

/** By `Content-Encoding`. Each rejects with a RangeError as soon as its result is past `most` bytes, or 16 MiB. */
export const DECOMPRESSORS: ReadonlyMap<string, (bytes: Buffer, most?: number) => Promise<Buffer>> = new Map([
  ["gzip", bounded(unzip)],
  ["x-gzip", bounded(unzip)],
  ["deflate", bounded(unzip)],
  ["br", bounded(brotliDecompress)],
]);
