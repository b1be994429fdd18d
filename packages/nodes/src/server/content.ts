import { isUtf8 } from "node:buffer";
import { Fault, type Json } from "@signalbox/model";

export const URL_ENCODED = "application/x-www-form-urlencoded";

export const mediaTypeOf = (contentType = ""): string => (contentType.split(";", 1)[0] as string).trim().toLowerCase();

export const isJsonType = (contentType?: string): boolean => /[/+]json$|\/x-amz-json-/.test(mediaTypeOf(contentType));

export const charsetOf = (contentType = ""): string | undefined => /;\s*charset="?([^\s";]+)/i.exec(contentType)?.[1];

/** Text in the charset that the content type names, else UTF-8. Bytes that are not text are kept, as `{base64}`. */
export function textOrBytes(bytes: Buffer, contentType: string | undefined, what: string): Json {
  const charset = charsetOf(contentType);
  // Some frameworks add "charset=utf-8" to every type, a PDF's too.
  const mayBeBinary =
    charset === undefined || (/^utf-?8$/i.test(charset) && !mediaTypeOf(contentType).startsWith("text/"));
  if (mayBeBinary && !isUtf8(bytes)) return { base64: bytes.toString("base64") };
  try {
    // Without `stream`, Node 20 reads windows-1252 as Latin-1, and loses the euro sign and curly quotes.
    const decoder = new TextDecoder(charset);
    return decoder.decode(bytes, { stream: decoder.encoding === "windows-1252" });
  } catch {
    throw new Fault("unreadable", `${what} has the unknown charset "${charset}".`, 415);
  }
}
