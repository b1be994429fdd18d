const TEXT_TYPE = 25;
const NULL_LENGTH = -1;

/**
 * A `text[]` in PostgreSQL's binary format, in which the driver sends a Buffer. Given a list, it would escape each
 * quote with a pattern, which for 8 MB of JSON takes half a second and hundreds of megabytes.
 */
export function textArray(texts: (string | null | undefined)[]): Buffer {
  // One dimension, which may hold nulls and counts from 1.
  const header = [1, 1, TEXT_TYPE, texts.length, 1];
  const size = texts.reduce((sum, text) => sum + 4 + Buffer.byteLength(text ?? ""), 4 * header.length);
  const bytes = Buffer.allocUnsafe(size);
  let at = 0;
  for (const word of header) at = bytes.writeInt32BE(word, at);
  for (const text of texts) {
    const length = bytes.write(text ?? "", at + 4);
    at = bytes.writeInt32BE(typeof text === "string" ? length : NULL_LENGTH, at) + length;
  }
  return bytes;
}
