import { fail, makeText, scan, spend } from "../runtime/budget.ts";
import { isFields, kindOf, type Value } from "../runtime/values.ts";

export function toBase64(bytes: Uint8Array): string {
  makeText(bytes.length);
  spend(500 + bytes.length * 8);
  let binary = "";
  for (let i = 0; i < bytes.length; i += 4096)
    binary += Reflect.apply(String.fromCharCode, null, bytes.subarray(i, i + 4096));
  return btoa(binary);
}

/** Takes base64url too. */
export function fromBase64(text: string): Uint8Array {
  spend(1000);
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return new Uint8Array(binary.length).map((_, i) => binary.charCodeAt(i));
}

/** The bytes of a file, or of text as UTF-8. */
export function bytesOf(value: Value): Uint8Array {
  const isFile = isFields(value);
  const text = isFile ? value.base64 : value;
  if (typeof text !== "string") return fail(`Expected text or a file, not ${kindOf(value)}.`);
  makeText(text.length);
  return isFile ? fromBase64(scan(text, 16)) : new TextEncoder().encode(scan(text, 2));
}

/** Text as it is, or the text that a file holds. */
export function textOf(value: Value, encoding = "utf-8"): string {
  if (typeof value === "string") return value;
  const bytes = bytesOf(value);
  spend(20_000 + bytes.length * 4);
  const decoder = new TextDecoder(encoding, { fatal: true });
  try {
    // Without `stream`, Node 20 reads windows-1252 as Latin-1, and loses the euro sign and curly quotes.
    return decoder.decode(bytes, { stream: decoder.encoding === "windows-1252" });
  } catch {
    return fail(`The file is not ${decoder.encoding} text. Give its encoding, as in { encoding: "windows-1252" }.`);
  }
}
