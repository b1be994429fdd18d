import type { Act, AuditEntry } from "@signalbox/model";
import { indexKey } from "../storage/keys.ts";
import type { AuditRow } from "../storage/tables.ts";
import type { Writing } from "./run.ts";

/** An act on its way to the audit log. */
export interface PendingAct extends Act {
  recorded?: boolean;
}

export const auditActorKey = (name: string): string => indexKey(name.toLowerCase());

/** Adds an entry to the audit log, in the commit that does what it tells of. */
export function audit(write: Writing, { by, action, target, details }: Act): void {
  write.table("audit").insert({
    id: write.newId(),
    actor: auditActorKey(by.name || by.kind),
    action,
    target: target === undefined ? null : indexKey(target),
    body: JSON.stringify({ at: new Date(write.now), by, action, target, details }),
  });
}

export const auditView = ({ id, body }: AuditRow): AuditEntry => ({ id, ...JSON.parse(body) });
