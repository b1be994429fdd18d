import { hmac } from "@noble/hashes/hmac.js";
import { md5, sha1 } from "@noble/hashes/legacy.js";
import { sha256, sha384, sha512 } from "@noble/hashes/sha2.js";
import { bytesToHex, type CHash } from "@noble/hashes/utils.js";
import { ownField } from "@signalbox/model";
import { fail, makeText, scan, spend } from "../runtime/budget.ts";
import { toText, type Value } from "../runtime/values.ts";
import { bytesOf, toBase64 } from "./bytes.ts";
import { globalEntry } from "./entry.ts";

const ALGORITHMS: Record<string, CHash> = { sha256, sha384, sha512, sha1, md5 };
const ENCODINGS: Record<string, (bytes: Uint8Array) => string> = {
  hex: bytesToHex,
  base64: toBase64,
  base64url: (bytes) => toBase64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""),
};

function chosen<Choice>(choices: Record<string, Choice>, name: Value, what: string): Choice {
  const choice = ownField(choices, scan(toText(name), 4).toLowerCase().replace("-", ""));
  return choice ?? fail(`The ${what} must be one of ${Object.keys(choices).join(", ")}.`);
}

function digest(data: Value, key: Uint8Array | undefined, algorithm: Value, encoding: Value): string {
  const hash = chosen(ALGORITHMS, algorithm ?? "sha256", "algorithm");
  const bytes = bytesOf(data);
  spend(20_000 + (bytes.length + (key?.length ?? 0)) * (hash.blockLen / 8));
  makeText(128);
  return chosen(ENCODINGS, encoding ?? "hex", "encoding")(key ? hmac(hash, key, bytes) : hash(bytes));
}

export const DIGEST_GLOBALS = [
  globalEntry(
    "hash(data, algorithm?, encoding?)",
    "string",
    "The digest of a text or a file: SHA-256 in hex by default.",
    ([data, algorithm, encoding]) => digest(data, undefined, algorithm, encoding),
  ),
  globalEntry(
    "hmac(data, key, algorithm?, encoding?)",
    "string",
    "The HMAC of a text or a file: SHA-256 in hex by default.",
    ([data, key, algorithm, encoding]) => digest(data, bytesOf(key), algorithm, encoding),
  ),
];
