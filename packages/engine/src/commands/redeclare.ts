import { Fault, type ModelDeclaration, type SignalDeclaration } from "@signalbox/model";
import type { Command } from "../state/run-batch.ts";
import { changeCatalog } from "./change-catalog.ts";
import { type DocumentWrite, writeDocuments } from "./documents.ts";

export interface Redeclaration {
  /** The revision of the catalog against which the caller has checked all this. */
  basedOn: number;
  /** Null deletes. */
  signals: [string, SignalDeclaration | null][];
  models: [string, ModelDeclaration | null][];
  documents: DocumentWrite[];
}

/** Changes signals and Models together with the drafts that use them, all or nothing. */
export const redeclare =
  ({ basedOn, signals, models, documents }: Redeclaration): Command<void> =>
  (read) => {
    if (read.catalog.revision !== basedOn) throw new Fault("stale", "Something was published meanwhile.", 412);
    const changes = [
      writeDocuments(documents)(read),
      ...signals.map(([name, signal]) => changeCatalog(read, "signal", name, signal)),
      ...models.map(([name, model]) => changeCatalog(read, "model", name, model)),
    ];
    return (write) => {
      for (const change of changes) change(write);
    };
  };
