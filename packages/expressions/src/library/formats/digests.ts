import { hmac as keyed } from "@noble/hashes/hmac.js";
import { md5, sha1 } from "@noble/hashes/legacy.js";
import { sha256, sha384, sha512 } from "@noble/hashes/sha2.js";
import { bytesToHex, type CHash } from "@noble/hashes/utils.js";
import { ownField } from "@signalbox/model";
import { fail, makeText, scan, spend } from "../../runtime/budget.ts";
import { toText, type Value } from "../../runtime/values.ts";
import { bytesOf, toBase64 } from "../bytes.ts";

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
  const method = chosen(ALGORITHMS, algorithm ?? "sha256", "algorithm");
  const bytes = bytesOf(data);
  spend(20_000 + (bytes.length + (key?.length ?? 0)) * (method.blockLen / 8));
  makeText(128);
  return chosen(ENCODINGS, encoding ?? "hex", "encoding")(key ? keyed(method, key, bytes) : method(bytes));
}

export const hash = ([data, algorithm, encoding]: Value[]) => digest(data, undefined, algorithm, encoding);
export const hmac = ([data, key, algorithm, encoding]: Value[]) => digest(data, bytesOf(key), algorithm, encoding);
