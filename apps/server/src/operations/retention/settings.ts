import type { Retention } from "@signalbox/model/api";
import type { Documents, StoredDocument } from "../../documents.ts";

export const RETENTION_ID = "settings/retention";

const KEEP_ALL: StoredDocument<Retention> = { id: RETENTION_ID, revision: 0, value: { runs: null, firings: null } };

export async function readRetention(documents: Documents): Promise<StoredDocument<Retention>> {
  return (await documents.get<Retention>(RETENTION_ID)) ?? KEEP_ALL;
}
