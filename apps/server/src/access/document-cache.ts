import { LRUCache } from "lru-cache";
import type { Services } from "../services.ts";

/** How long a revocation can go unseen here if another instance's notice of it is lost. */
const LONGEST_STALENESS_MS = 2000;

/** Reads the small documents that every request needs, without going to the database each time. */
export function cachedReader<Value>(
  { documents, engine }: Services,
  load = async (id: string) => (await documents.get<Value>(id))?.value,
): (id: string) => Promise<Value | undefined> {
  // It holds the reads and not their results, so a read that was under way during a change is dropped with the rest.
  const reads = new LRUCache<string, Promise<Value | undefined>>({ max: 1000, ttl: LONGEST_STALENESS_MS });
  engine.onNotice(({ tables }) => {
    if (tables.includes("documents") || tables.includes("accounts")) reads.clear();
  });
  return (id) => {
    let read = reads.get(id);
    if (!read) {
      read = load(id);
      reads.set(id, read);
      read.catch(() => reads.delete(id));
    }
    return read;
  };
}
