import type { KeyObject } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { indexKey, type PendingAct } from "@signalbox/engine";
import { notFound } from "@signalbox/model";
import type { SecretSummary } from "@signalbox/model/api";
import type { Documents } from "../documents.ts";
import { seal, unseal } from "./cipher.ts";
import { deriveKey } from "./keys.ts";
import { SecretSet, SecretUse } from "./secret-use.ts";

interface StoredSecret extends SecretSummary {
  sealed: string;
}

const PREFIX = "secret/";
/** Written with every change, so that one small read tells any instance whether its copy is current. */
const CHANGE_MARK = { id: "secrets-changed", value: {} };

/** The secrets, encrypted in the store's documents. */
export class Vault {
  private readonly documents: Documents;
  private readonly key: KeyObject;
  private current: { revision: number; set: SecretSet } = { revision: 0, set: new SecretSet(new Map()) };
  private nextRead: Promise<SecretSet> | undefined;

  constructor({ documents, secretKey }: { documents: Documents; secretKey: string }) {
    this.documents = documents;
    this.key = deriveKey(secretKey, "secrets");
  }

  async list(): Promise<SecretSummary[]> {
    return (await this.stored()).map(({ name, updatedAt }) => ({ name, updatedAt }));
  }

  async set(name: string, value: string, act: PendingAct): Promise<SecretSummary> {
    const summary = { name, updatedAt: new Date().toISOString() };
    const stored = { ...summary, sealed: seal(this.key, name, value) };
    await this.documents.recording(act).write([{ id: PREFIX + indexKey(name), value: stored }, CHANGE_MARK]);
    return summary;
  }

  async delete(name: string, act: PendingAct): Promise<void> {
    const id = PREFIX + indexKey(name);
    if (!(await this.documents.get(id))) throw notFound("secret", name);
    await this.documents.recording(act).write([{ id, value: null }, CHANGE_MARK]);
  }

  /** The secrets as they are now, for one call or one webhook request. Those that begin together share one read. */
  async open(): Promise<SecretUse> {
    this.nextRead ??= setImmediate().then(() => {
      this.nextRead = undefined;
      return this.read();
    });
    return new SecretUse(await this.nextRead);
  }

  private async read(): Promise<SecretSet> {
    const revision = (await this.documents.get(CHANGE_MARK.id))?.revision ?? 0;
    if (revision === this.current.revision) return this.current.set;
    const stored = await this.stored();
    const set = new SecretSet(new Map(stored.map(({ name, sealed }) => [name, unseal(this.key, name, sealed)])));
    this.current = { revision, set };
    return set;
  }

  private async stored(): Promise<StoredSecret[]> {
    return (await this.documents.list<StoredSecret>(PREFIX)).map(({ value }) => value);
  }
}
