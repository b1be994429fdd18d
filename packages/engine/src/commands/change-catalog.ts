import type { CatalogBody, CatalogItems } from "../catalog/catalog.ts";
import type { Reading, Writing } from "../state/run.ts";
import { indexKey } from "../storage/keys.ts";

/** Null deletes. A change to the catalog runs in a batch of its own. */
export function changeCatalog<Kind extends keyof CatalogItems>(
  read: Reading,
  kind: Kind,
  name: string,
  item: CatalogItems[Kind] | null,
) {
  const id = `${kind} ${indexKey(name)}`;
  const body: CatalogBody | null = item && { kind, name, item };
  const row = { id, revision: read.catalog.revision + 1, body: body && JSON.stringify(body) };
  const exists = read.catalog.hasRow(id);
  return (write: Writing) => write.table("catalog")[exists ? "update" : "insert"](row);
}
