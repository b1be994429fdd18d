import { STATUS_CODES } from "node:http";
import { unescape as percentDecode } from "node:querystring";
import { Fault, type Json, type JsonObject, LIMITS } from "@signalbox/model";
import { readJsonInSlices } from "@signalbox/model/file";
import { parse as parseDisposition } from "content-disposition";
import { DECOMPRESSORS, isJsonType, textOrBytes } from "../../../server/content.ts";
import { type Bytes, type CallMemory, SMALL_BYTES } from "../../../server/memory.ts";

export interface ReplyHead {
  status: number;
  /** The lines of each header, by its lower-case name. */
  headers: Record<string, string[] | undefined>;
}

export interface Reply extends ReplyHead {
  /** As it came, so possibly compressed. */
  body: Bytes;
}

/** The reply that redirects have led to, and what it answers. */
export interface FinalReply extends Reply {
  url: URL;
  method: string;
}

/** A compressed reply does not say how large it is, so it asks for room step by step. */
const UNPACKED_SIZES = [SMALL_BYTES, 2 ** 20, LIMITS.valueBytes];

export const tooLarge = (most: number = LIMITS.valueBytes): Fault =>
  new Fault("response-too-large", `The reply is larger than ${most / 2 ** 20} MiB.`);

export const isSuccess = ({ status }: ReplyHead): boolean => status >= 200 && status < 300;

/** Such as "404 Not Found". */
export const describeStatus = (status: number): string => `${status} ${STATUS_CODES[status] ?? ""}`.trim();

/** Lines of one name are joined with commas, but a cookie may hold one, so several cookies are a list. */
export const headersOf = ({ headers }: ReplyHead): JsonObject =>
  Object.fromEntries(
    Object.entries(headers).map(([name, lines = []]) => [
      name,
      name === "set-cookie" && lines.length > 1 ? lines : lines.join(", "),
    ]),
  );

type Room = Pick<CallMemory, "hold" | "shrink">;

export async function contentOf({ body, headers }: Reply, room?: Room): Promise<Buffer> {
  const encoding = headers["content-encoding"]?.[0]?.toLowerCase() ?? "";
  const decompress = DECOMPRESSORS.get(encoding);
  if (!decompress || body.length === 0) {
    await room?.hold(body.length);
    return body.read();
  }
  for (const most of UNPACKED_SIZES.filter((size) => size >= body.length)) {
    await room?.hold(most);
    try {
      const bytes = await decompress(await body.read(), most);
      room?.shrink(bytes.length);
      return bytes;
    } catch (error) {
      if (!(error instanceof RangeError)) throw new Fault("http-failed", `The reply is not valid ${encoding}.`);
    }
  }
  throw tooLarge();
}

/** Null if it is empty. What is labelled JSON and is not, such as a proxy's error page, stays text. */
export async function bodyOf(reply: Reply, room?: Room): Promise<Json> {
  const bytes = await contentOf(reply, room);
  if (bytes.length === 0) return null;
  const type = reply.headers["content-type"]?.[0];
  const content = textOrBytes(bytes, type);
  try {
    return typeof content === "string" && isJsonType(type) ? await readJsonInSlices(content, "The reply") : content;
  } catch (error) {
    const { code, message } = error as Fault;
    if (code === "malformed-json") return content;
    throw new Fault("http-failed", message);
  }
}

/** Its name is the one that the server gives, or else the end of the URL, and never holds a folder. */
export async function fileIn(reply: FinalReply, room?: Room): Promise<Json> {
  const { headers, url } = reply;
  const { filename: given } = parseDisposition(headers["content-disposition"]?.[0] ?? "").parameters;
  return {
    base64: (await contentOf(reply, room)).toString("base64"),
    filename: (given || percentDecode(url.pathname)).replace(/^.*[/\\]/s, "") || null,
    type: headers["content-type"]?.[0] ?? null,
  };
}
