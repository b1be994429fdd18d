import {
  type Declarations,
  Fault,
  isJsonObject,
  type Json,
  type JsonObject,
  LIMITS,
  METADATA_MODEL,
  modelFault,
} from "@signalbox/model";

export function checkedMetadata(metadata: Json, { models }: Declarations): JsonObject {
  const refuse = (cause: string) => new Fault("invalid-metadata", cause);
  if (!isJsonObject(metadata)) throw refuse("Metadata must be an object.");
  const text = JSON.stringify(metadata);
  if (text.length > LIMITS.metadataBytes || new TextEncoder().encode(text).length > LIMITS.metadataBytes) {
    throw refuse("Metadata must be at most 8 KB as JSON.");
  }
  const model = models.get(METADATA_MODEL);
  const fault = model && modelFault(model, metadata, "metadata");
  if (fault) throw refuse(`Metadata does not match the Model "${METADATA_MODEL}": ${fault}`);
  return metadata;
}

/** The texts and numbers in a run's metadata, by which the run can be found. */
export function searchableValues(value: Json): string[] {
  if (typeof value === "object" && value !== null) return Object.values(value).flatMap(searchableValues);
  return typeof value === "number" || (typeof value === "string" && value !== "") ? [String(value)] : [];
}
