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

type FileValue = { base64: string; filename?: string | null; type?: string | null };

/** Whether it is `{base64, filename?, type?}`. An object with any other field is ordinary data. */
export const isFile = (value: Json | undefined): boolean =>
  isJsonObject(value) &&
  typeof value.base64 === "string" &&
  Object.entries(value).every(belongsToFile) &&
  // Node would pass over what is not base64, and send the rest.
  !/[^\w+/=\r\n-]/.test(value.base64);

/** A file's content. Its `type` is left out unless it can stand in a header. */
export function fileOf(value: Json | undefined): FileContent | undefined {
  if (!isFile(value)) return undefined;
  const { base64, filename, type } = value as FileValue;
  return {
    bytes: Buffer.from(base64, "base64"),
    filename: filename || undefined,
    type: type && /^[ -~]+$/.test(type) ? type : undefined,
  };
}
