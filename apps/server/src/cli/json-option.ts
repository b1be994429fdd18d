import { createReadStream } from "node:fs";
import type { Readable } from "node:stream";
import type { Json } from "@signalbox/model";
import { LIMITS } from "@signalbox/model/limits";
import { Option } from "commander";
import { Failure } from "./failure.ts";

export const jsonOption = (name: string, description: string): Option =>
  new Option(`--${name} <json>`, `${description}: JSON, @FILE, or - for standard input`);

/** Stops once there is more than any reader accepts, so that an endless input is refused too. */
export async function readBytes(input: Readable): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of input) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > LIMITS.valueBytes) break;
  }
  return Buffer.concat(chunks);
}

/** Reads the value of a `jsonOption`. */
export async function readJsonOption(name: string, given: string | undefined): Promise<Json | undefined> {
  if (given === undefined) return undefined;
  const { readJson } = await import("@signalbox/model/file");
  if (given === "-" || given === "@-") return readJson(await readBytes(process.stdin), "Standard input");
  if (!given.startsWith("@")) return readJson(given, `--${name}`);
  const path = given.slice(1);
  const bytes = await readBytes(createReadStream(path)).catch((error) => {
    throw new Failure(`--${name} cannot be read: ${error.message}`);
  });
  return readJson(bytes, path);
}
