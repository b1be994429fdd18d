import { promisify } from "node:util";
import { brotliDecompress, gunzip, inflate } from "node:zlib";
import { Fault, type Json, LIMITS } from "@signalbox/model";
import { readJson } from "@signalbox/model/file";
import { isJsonType, textOrBytes } from "../../../server/content.ts";

export interface Reply {
  status: number;
  headers: Record<string, string>;
  /** As they came, so possibly compressed. */
  bytes: Buffer;
}

const DECOMPRESSORS = new Map([
  ["gzip", promisify(gunzip)],
  ["deflate", promisify(inflate)],
  ["br", promisify(brotliDecompress)],
]);

export const tooLarge = (): Fault => new Fault("response-too-large", "The reply is larger than 16 MiB.");

export const isSuccess = ({ status }: Reply): boolean => status >= 200 && status < 300;

/** Stops as soon as the result is past the limit. */
async function decompressed({ bytes, headers }: Reply): Promise<Buffer> {
  const encoding = headers["content-encoding"]?.toLowerCase() ?? "";
  const decompress = DECOMPRESSORS.get(encoding);
  if (!decompress || bytes.length === 0) return bytes;
  return decompress(bytes, { maxOutputLength: LIMITS.valueBytes }).catch((error) => {
    throw error instanceof RangeError ? tooLarge() : new Fault("http-failed", `The reply is not valid ${encoding}.`);
  });
}

/** The call has been made, so a label such as `charset=binary` must not turn its reply into a failure. */
function contentOf(bytes: Buffer, type: string | undefined): Json {
  try {
    return textOrBytes(bytes, type, "The reply");
  } catch {
    return textOrBytes(bytes, undefined, "The reply");
  }
}

/** Null if it is empty. What is labelled JSON and is not, such as a proxy's error page, stays text. */
export async function bodyOf(reply: Reply): Promise<Json> {
  const bytes = await decompressed(reply);
  if (bytes.length === 0) return null;
  const type = reply.headers["content-type"];
  const content = contentOf(bytes, type);
  try {
    return typeof content === "string" && isJsonType(type) ? readJson(content, "The reply") : content;
  } catch (error) {
    const { code, message } = error as Fault;
    if (code === "malformed-json") return content;
    throw new Fault("http-failed", message);
  }
}
