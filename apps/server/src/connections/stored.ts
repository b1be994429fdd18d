/* A connection is one document, sealed as a whole. Every change is made to the revision that was read, or made again. */
import type { KeyObject } from "node:crypto";
import { indexKey, type PendingAct } from "@signalbox/engine";
import type { Actor } from "@signalbox/model";
import type { ConnectionSettings } from "@signalbox/model/api";
import type { Tokens } from "@signalbox/nodes/server";
import { type Documents, isStale, type StoredDocument } from "../documents.ts";
import { seal, unseal } from "../secrets/cipher.ts";
import { deriveKey } from "../secrets/keys.ts";

/** What a person has allowed. */
export interface Grant extends Tokens {
  connectedAt: string;
  connectedBy: string;
  /** The provider has refused it. It is kept, since a provider can refuse for a while, or for a client secret. */
  lost?: { at: number; reason: string };
  /** When the latest such time began. It outlasts connecting again, for finding the runs that failed meanwhile. */
  lastLostAt?: number;
  /** One instance is getting new tokens. */
  lease?: { id: string; until: number };
}

/** A link to the provider that has been given out, and not yet used. */
export interface Attempt {
  state: string;
  verifier: string;
  by: Actor & { name: string };
  until: number;
}

interface Sealed {
  clientSecret?: string;
  grant?: Grant;
  attempts?: Attempt[];
}

export interface StoredConnection extends Sealed {
  name: string;
  settings: ConnectionSettings;
}

type Row = Pick<StoredConnection, "name" | "settings"> & { sealed: string };

const PREFIX = "connection/";
const idOf = (name: string) => PREFIX + indexKey(name);

export class ConnectionStore {
  private readonly documents: Documents;
  private readonly key: KeyObject;

  constructor({ documents, secretKey }: { documents: Documents; secretKey: string }) {
    this.documents = documents;
    this.key = deriveKey(secretKey, "connections");
  }

  async list(): Promise<StoredConnection[]> {
    return (await this.documents.list<Row>(PREFIX)).map((document) => this.opened(document));
  }

  async get(name: string): Promise<StoredConnection | undefined> {
    const document = await this.documents.get<Row>(idOf(name));
    return document && this.opened(document);
  }

  /** Gives what is stored afterwards. `edit` may be called again, and gives back what it got to change nothing. */
  async change<Result extends StoredConnection | undefined>(
    name: string,
    edit: (stored: StoredConnection | undefined) => Result,
    act?: PendingAct,
  ): Promise<Result> {
    const documents = act ? this.documents.recording(act) : this.documents;
    for (;;) {
      const document = await documents.get<Row>(idOf(name));
      const before = document && this.opened(document);
      const after = edit(before);
      if (after === before) return after;
      try {
        const value = after ? this.sealed(after) : null;
        await documents.write([{ id: idOf(name), value, ifRevision: document?.revision ?? 0 }]);
        return after;
      } catch (error) {
        if (!isStale(error)) throw error;
      }
    }
  }

  /** Under another secret key, only its settings are left. */
  private opened({ value: { name, settings, sealed } }: StoredDocument<Row>): StoredConnection {
    return { name, settings, ...JSON.parse(unseal(this.key, name, sealed) ?? "{}") };
  }

  private sealed({ name, settings, ...rest }: StoredConnection): Row {
    return { name, settings, sealed: seal(this.key, name, JSON.stringify(rest)) };
  }
}
