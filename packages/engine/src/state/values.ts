/*
 * Large values. Each is written once, as a row in `blobs`, however many runs, firings and saved signals hold it. One
 * that differs little from a value that its holder has just read is written as a patch to that.
 */
import {
  isJsonObject,
  type Json,
  type JsonObject,
  jsonText,
  measureJson,
  ownField,
  setField,
  textSize,
} from "@signalbox/model";
import { LRUCache } from "lru-cache";
import type { RowReading, RowWriting } from "../batch/batch.ts";
import type { Path } from "../catalog/compiled-version.ts";
import { ownerOf } from "../storage/keys.ts";
import type { BodyRow } from "../storage/tables.ts";
import { Damage, decoding, parsed } from "./damage.ts";
import type { BlobIds, Packed } from "./formats.ts";
import { applyPatch, type Patch, patchBetween } from "./patch.ts";
import type { Work } from "./work.ts";

export const LARGEST_INLINE = 1024;
/** An object is stored as its large fields, so that each can be read and shared alone, if it is within these. */
const WRAPPER = { depth: 4, largeFields: 8, rest: 4 * LARGEST_INLINE, worthIt: 16 * LARGEST_INLINE };
/** How many of the values that a holder has just used are tried as the base of a patch. */
const BASES_TRIED = 4;
/** What reading one more patch costs, in bytes of JSON. A value is written anew once its patches cost twice its size. */
const PATCH_OVERHEAD = 200;
const FREE_PATCH_COST = 64 * 1024;

interface Blob {
  id: string;
  value: Json;
  /** Of the patches that lead to it. */
  cost: number;
}

/** A blob never changes and its id is never used again, so a copy stays good across batches and instances. */
export const createBlobCache = () => new LRUCache<string, Blob>({ maxSize: 24 * 2 ** 20, max: 2000 });
export type BlobCache = ReturnType<typeof createBlobCache>;

/** A blob's id is `<first holder>-<id>_<size in KB>`. A patch's is its base's, and then `+<id>_<size in KB>` of the whole value. */
export const baseOf = (blobId: string): string => blobId.split("+", 1)[0] as string;
export const patchesPrefix = (blobId: string): string => `${baseOf(blobId)}+`;
export const bytesIn = (blobId: string): number => Number.parseInt(blobId.split("_").slice(1).at(-1) ?? "0", 10) * 1024;
const withSize = (id: string, size: number) => `${id}_${Math.ceil(size / 1024)}`;
/** About the size of its large values, which need not be loaded. */
export const largeBytesIn = (packed: Packed): number => blobIdsIn(packed).reduce((sum, id) => sum + bytesIn(id), 0);

const sizeOf = (value: Json) =>
  typeof value === "string" ? textSize(value) : typeof value === "object" ? measureJson(value).size : 0;

/** Puts a blob together from the row of its base and the rows of that base's patches. */
export function assemble(id: string, base: BodyRow | undefined, patches: BodyRow[]): Blob {
  if (!base) throw new Damage(`The stored value ${id} is missing.`);
  const byId = new Map(patches.map((row) => [row.id, row]));
  const path: Patch[] = [];
  let cost = 0;
  for (let at = id; at !== base.id; ) {
    const row = byId.get(at);
    if (!row) throw new Damage(`The stored value ${at} is missing.`);
    const [previous, patch] = parsed<[string, Patch]>(row);
    path.push(patch);
    cost += row.body.length + PATCH_OVERHEAD;
    at = patchesPrefix(id).slice(0, previous ? undefined : -1) + previous;
  }
  return { id, value: decoding(id, () => path.reduceRight<Json>(applyPatch, JSON.parse(base.body))), cost };
}

/** The part of a packed object that reading these paths needs. Other large fields come out as null. */
export function narrowed([fields, blobs]: Packed, paths: Path[], depth = 0): Packed {
  if (!blobs || paths.some((path) => path.length <= depth)) return [fields, blobs];
  const needed: BlobIds = {};
  for (const [name, ids] of Object.entries(blobs)) {
    const further = paths.filter((path) => String(path[depth]) === name);
    if (further.length === 0) continue;
    setField(needed, name, typeof ids === "string" ? ids : (narrowed([{}, ids], further, depth + 1)[1] as BlobIds));
  }
  return [fields, needed];
}

export function unpackWith([fields, blobs]: Packed, blob: (id: string) => Json): JsonObject {
  if (!blobs) return fields;
  const whole = { ...fields };
  for (const [name, ids] of Object.entries(blobs)) {
    const wrapper = ownField(fields, name) as JsonObject;
    setField(whole, name, typeof ids === "string" ? blob(ids) : unpackWith([wrapper, ids], blob));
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

const holdId = (holder: string, held: string): string => `${holder}-${held}`;

/** The large values that one batch has read or written. */
export class Values {
  private readonly byId = new Map<string, Blob>();
  private readonly byValue = new Map<Json, Blob>();
  /** By first holder, newest last. */
  private readonly recent = new Map<string, Blob[]>();
  private readonly asked = new Set<string>();

  constructor(
    private readonly read: RowReading,
    private readonly write: RowWriting<Work>,
    private readonly cache: BlobCache,
  ) {}

  want(packed: Packed): void {
    for (const id of blobIdsIn(packed)) {
      if (this.byId.has(id) || this.asked.has(id)) continue;
      const cached = this.cache.get(id);
      if (cached) this.remember(cached);
      else this.ask(id);
    }
  }

  unpack(packed: Packed): JsonObject {
    if (!packed[1]) return packed[0];
    this.read.loader.noteRead();
    this.want(packed);
    return unpackWith(packed, (id) => (this.byId.get(id) ?? this.load(id)).value);
  }

  pack(holder: string, object: JsonObject, depth = 0): Packed {
    let packed: Required<Packed> | undefined;
    for (const name in object) {
      const value = object[name] as Json;
      const size = sizeOf(value);
      if (size <= LARGEST_INLINE) continue;
      packed ??= [{ ...object }, {}];
      const known = this.byValue.get(value);
      const [wrapper, inner] =
        !known && this.isWrapper(value, size, depth) ? this.pack(holder, value, depth + 1) : [null];
      const id = inner ?? (known ?? this.writePatch(holder, value, size) ?? this.writeWhole(holder, value)).id;
      if (typeof id === "string") this.hold(holder, baseOf(id));
      setField(packed[0], name, wrapper);
      setField(packed[1], name, id);
    }
    return packed ?? [object];
  }

  /** What is packed next is likely to differ little from these values, which have been read in this batch. */
  buildOn(packed: Packed): void {
    for (const id of blobIdsIn(packed)) {
      const blob = this.byId.get(id);
      if (blob) this.remember(blob);
    }
  }

  hold(holder: string, held: string): void {
    this.write.table("holds").insert({ id: holdId(holder, held), holder, held });
  }

  /** For a holder that is being deleted. */
  release(holder: string, held: string): void {
    this.write.table("holds").remove(holdId(holder, held));
    if (held.includes("-")) this.write.later({ kind: "free", blob: held });
  }

  /** The blob is deleted, so its value must be written anew if it comes up again. */
  forget(base: string): void {
    this.recent.delete(ownerOf(base));
    for (const [value, { id }] of this.byValue) if (baseOf(id) === base) this.byValue.delete(value);
  }

  private isWrapper(value: Json, size: number, depth: number): value is JsonObject {
    if (depth >= WRAPPER.depth || !isJsonObject(value)) return false;
    const large: Json[] = [];
    let rest = 0;
    for (const name in value) {
      const own = sizeOf(value[name] as Json);
      if (own > LARGEST_INLINE) large.push(value[name] as Json);
      else rest += name.length + own + 8;
      if (rest > WRAPPER.rest || large.length > WRAPPER.largeFields) return false;
    }
    return large.some((part) => size > WRAPPER.worthIt || this.byValue.has(part) || this.isWrapper(part, 0, depth + 1));
  }

  private writeWhole(holder: string, value: Json): Blob {
    const body = jsonText(value);
    const id = withSize(`${holder}-${this.write.newId()}`, body.length);
    this.write.table("blobs").insert({ id, body });
    this.write.spend(0, body.length);
    return this.remember({ id, value, cost: 0 });
  }

  private writePatch(holder: string, value: Json, size: number): Blob | undefined {
    for (const before of this.recent.get(holder)?.toReversed() ?? []) {
      const patch = patchBetween(before.value, value);
      if (patch[0] === "put" || measureJson(patch as Json).size > size / 2) continue;
      const body = JSON.stringify([before.id.split("+")[1] ?? "", patch]);
      const cost = before.cost + body.length + PATCH_OVERHEAD;
      if (cost > 2 * size + FREE_PATCH_COST) return undefined;
      const blob = { id: withSize(patchesPrefix(before.id) + this.write.newId(), size), value, cost };
      this.write.table("blobs").insert({ id: blob.id, body });
      this.write.spend(0, body.length);
      // The next step is likely to want this one, and none to want the one before.
      this.cache.delete(before.id);
      this.cache.set(blob.id, blob, { size });
      return this.remember(blob);
    }
    return undefined;
  }

  private ask(id: string): void {
    this.asked.add(id);
    // Counted before it is loaded, so that one round of loading is bounded too.
    this.read.spend(0, bytesIn(id));
    this.read.table("blobs").want(baseOf(id), null);
    if (id !== baseOf(id)) this.read.table("blobs").wantRange({ prefix: patchesPrefix(id), lock: null }, Infinity);
  }

  private load(id: string): Blob {
    const blobs = this.read.table("blobs");
    const base = blobs.get(baseOf(id), null);
    const blob = assemble(id, base, id === baseOf(id) ? [] : blobs.list({ prefix: patchesPrefix(id), lock: null }));
    this.cache.set(id, blob, { size: (base as BodyRow).body.length + blob.cost });
    return this.remember(blob);
  }

  private remember(blob: Blob): Blob {
    this.byId.set(blob.id, blob);
    this.byValue.set(blob.value, blob);
    const holder = ownerOf(blob.id);
    this.recent.set(holder, [...(this.recent.get(holder) ?? []).slice(1 - BASES_TRIED), blob]);
    return blob;
  }
}
