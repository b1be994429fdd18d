import { isJsonObject, type Json } from "@signalbox/model";

export interface FileContent {
  bytes: Buffer;
  filename?: string;
  type?: string;
}

export const BYTES_TYPE = "application/octet-stream";

/** Whether a field is one that a file has. An upload's `size` is among them. */
function belongsToFile([name, value]: [string, Json]): boolean {
  if (name === "size") return typeof value === "number";
  return ["base64", "filename", "type"].includes(name) && (value === null || typeof value === "string");
}

/** The content of a value `{base64, filename?, type?}`. An object with any other field is ordinary data. */
export function fileOf(value: Json | undefined): FileContent | undefined {
  if (!isJsonObject(value) || typeof value.base64 !== "string" || !Object.entries(value).every(belongsToFile)) {
    return undefined;
  }
  // Node would pass over what is not base64, and send the rest.
  if (/[^\w+/=\r\n-]/.test(value.base64)) return undefined;
  const { filename, type } = value as { filename?: string; type?: string };
  return { bytes: Buffer.from(value.base64, "base64"), filename: filename || undefined, type: type || undefined };
}
