import { Fault, type Json } from "@signalbox/model";
import { readJson } from "@signalbox/model/file";
import { DECOMPRESSORS, isJsonType, textOrBytes } from "../../../server/content.ts";

export interface Reply {
  status: number;
  headers: Record<string, string>;
  /** As they came, so possibly compressed. */
  bytes: Buffer;
}

export const tooLarge = (): Fault => new Fault("response-too-large", "The reply is larger than 16 MiB.");

export const isSuccess = ({ status }: Reply): boolean => status >= 200 && status < 300;

/** Stops as soon as the result is past the limit. */
async function decompressed({ bytes, headers }: Reply): Promise<Buffer> {
  const encoding = headers["content-encoding"]?.toLowerCase() ?? "";
  const decompress = DECOMPRESSORS.get(encoding);
  if (!decompress || bytes.length === 0) return bytes;
  return decompress(bytes).catch((error) => {
    throw error instanceof RangeError ? tooLarge() : new Fault("http-failed", `The reply is not valid ${encoding}.`);
  });
}

/** Null if it is empty. What is labelled JSON and is not, such as a proxy's error page, stays text. */
export async function bodyOf(reply: Reply): Promise<Json> {
  const bytes = await decompressed(reply);
  if (bytes.length === 0) return null;
  const type = reply.headers["content-type"];
  const content = textOrBytes(bytes, type);
  try {
    return typeof content === "string" && isJsonType(type) ? readJson(content, "The reply") : content;
  } catch (error) {
    const { code, message } = error as Fault;
    if (code === "malformed-json") return content;
    throw new Fault("http-failed", message);
  }
}
