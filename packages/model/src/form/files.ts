import { asObject, isJsonObject, type Json, type JsonObject, ownField } from "../json.ts";
import type { FormField } from "./fields.ts";

/** Of all the files in one form. In base64 they grow by a third, and must still fit in one value of a run. */
export const MOST_UPLOADED_MB = 10;

/** A browser sends a file with no name and no content for a field in which none was chosen. */
const isUpload = (part: Json | undefined) => isJsonObject(part) && Boolean(part.filename || part.size);

/** The files of a posted form, as the base of its payload. */
export function postedFiles(fields: readonly FormField[], posted: JsonObject): JsonObject {
  return Object.fromEntries(
    fields.flatMap(({ key, name, control }): [string, Json][] => {
      const files = control.kind === "file" ? [ownField(posted, name) ?? []].flat().filter(isUpload) : [];
      return control.kind !== "file" || files.length === 0 ? [] : [[key, control.many ? files : (files[0] as Json)]];
    }),
  );
}

export const filesIn = (value: Json | undefined): JsonObject[] => [value ?? []].flat().map(asObject);

/** Whether the files of a payload are more than one form may bring. */
export function hasTooMuchUploaded(fields: readonly FormField[], payload: JsonObject): boolean {
  const files = fields.flatMap(({ key, control }) => (control.kind === "file" ? filesIn(ownField(payload, key)) : []));
  return files.reduce((bytes, { size }) => bytes + Number(size ?? 0), 0) > MOST_UPLOADED_MB * 2 ** 20;
}
