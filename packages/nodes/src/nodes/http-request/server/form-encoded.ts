const [SPACE, PLUS, PERCENT] = [0x20, 0x2b, 0x25];
const HEX = "0123456789ABCDEF";
const PLAIN = /^[\w*.-]*$/;
const IS_PLAIN = Array.from({ length: 256 }, (_, byte) => PLAIN.test(String.fromCharCode(byte)));

/** As `URLSearchParams` writes a name or a value, which takes it about a second for a text of 10 MB. */
export function formEncoded(text: string): string {
  if (PLAIN.test(text)) return text;
  const bytes = Buffer.from(text);
  const written = Buffer.allocUnsafe(3 * bytes.length);
  let end = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] as number;
    if (IS_PLAIN[byte]) written[end++] = byte;
    else if (byte === SPACE) written[end++] = PLUS;
    else {
      written[end++] = PERCENT;
      written[end++] = HEX.charCodeAt(byte >> 4);
      written[end++] = HEX.charCodeAt(byte & 15);
    }
  }
  return written.toString("latin1", 0, end);
}
