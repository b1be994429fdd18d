import { isJsonObject, type Json, type JsonObject, measureJson, setField } from "@signalbox/model";
import { LRUCache } from "lru-cache";
import type { Batch } from "./batch.ts";

/** An object as it is stored. Its large fields are null here, and stand in `blobs` under the ids given. */
export type Packed = [fields: JsonObject, blobs?: BlobIds];
/** For each field, its blob or, if the field is an object that only wraps large values, theirs. */
interface BlobIds {
  [field: string]: string | BlobIds;
}

export const LARGEST_INLINE = 1024;
const DEEPEST_WRAPPER = 3;
const WIDEST_WRAPPER = 8;

/** A blob never changes and its id is never used again, so a copy stays good across batches and instances. */
export const createBlobCache = () => new LRUCache<string, { value: Json }>({ maxSize: 24 * 2 ** 20, max: 2000 });
export type BlobCache = ReturnType<typeof createBlobCache>;

export function unpackWith([fields, blobs]: Packed, blob: (id: string) => Json): JsonObject {
  if (!blobs) return fields;
  const whole = { ...fields };
  for (const [name, ids] of Object.entries(blobs)) {
    setField(whole, name, typeof ids === "string" ? blob(ids) : unpackWith([fields[name] as JsonObject, ids], blob));
  }
  return whole;
}

export function blobIdsIn([, blobs = {}]: Packed): string[] {
  return Object.values(blobs).flatMap((ids) => (typeof ids === "string" ? ids : blobIdsIn([{}, ids])));
}

export function mergePacked([fields, blobs]: Packed, [newFields, newBlobs]: Packed): Packed {
  const merged = { ...fields, ...newFields };
  if (!blobs && !newBlobs) return [merged];
  const kept = Object.entries(blobs ?? {}).filter(([name]) => !Object.hasOwn(newFields, name));
  return [merged, { ...Object.fromEntries(kept), ...newBlobs }];
}

/** The values of one owner: a run, a firing or a saved signal. A large value is written once, however often it is used. */
export class Values {
  private idOf: Map<Json, string> | undefined;
  private byId: Map<string, Json> | undefined;

  constructor(
    private readonly batch: Batch,
    private readonly owner: string,
  ) {}

  pack(object: JsonObject, depth = 0): Packed {
    let packed: Required<Packed> | undefined;
    for (const name in object) {
      const value = object[name] as Json;
      const size = typeof value === "string" ? value.length : typeof value === "object" ? measureJson(value).size : 0;
      if (size <= LARGEST_INLINE) continue;
      packed ??= [{ ...object }, {}];
      const known = this.idOf?.get(value);
      const [wrapper, inner] = !known && this.wrapsKnown(value, depth) ? this.pack(value, depth + 1) : [null];
      setField(packed[0], name, wrapper);
      setField(packed[1], name, known ?? inner ?? this.write(value));
    }
    return packed ?? [object];
  }

  want(packed: Packed): void {
    for (const id of blobIdsIn(packed)) {
      if (!this.byId?.has(id) && !this.fromCache(id)) this.batch.blobs.want(id, null);
    }
  }

  unpack(packed: Packed): JsonObject {
    if (!packed[1]) return packed[0];
    this.want(packed);
    return unpackWith(packed, (id) => this.byId?.get(id) ?? this.read(id));
  }

  /** Whether this is a small object around a value that is already stored, as `{order: start.payload}` is. */
  private wrapsKnown(value: Json, depth: number): value is JsonObject {
    if (!this.idOf || depth >= DEEPEST_WRAPPER || !isJsonObject(value)) return false;
    const parts = Object.values(value);
    return (
      parts.length <= WIDEST_WRAPPER && parts.some((part) => this.idOf?.has(part) || this.wrapsKnown(part, depth + 1))
    );
  }

  private write(value: Json): string {
    const id = `${this.owner}-${this.batch.newId()}`;
    const body = this.batch.blobTexts.get(value) ?? JSON.stringify(value);
    this.batch.blobTexts.set(value, body);
    this.batch.blobs.put({ id, body });
    this.batch.spendBytes(body.length);
    this.remember(id, value);
    return id;
  }

  private read(id: string): Json {
    const row = this.batch.blobs.get(id, null);
    if (!row) throw new Error(`The stored value ${id} is missing.`);
    const value: Json = JSON.parse(row.body);
    this.batch.services.blobCache.set(id, { value }, { size: row.body.length });
    this.remember(id, value);
    return value;
  }

  private fromCache(id: string): boolean {
    const cached = this.batch.services.blobCache.get(id);
    if (cached) this.remember(id, cached.value);
    return cached !== undefined;
  }

  private remember(id: string, value: Json): void {
    this.idOf ??= new Map();
    this.byId ??= new Map();
    this.idOf.set(value, id);
    this.byId.set(id, value);
  }
}
