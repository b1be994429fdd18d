import { type Act, type AuditEntry, asObject, type Json } from "@signalbox/model";
import { indexKey } from "../storage/keys.ts";
import type { AuditRow } from "../storage/tables.ts";
import type { Writing } from "./run.ts";

/** An act on its way to the audit log. */
export interface PendingAct extends Act {
  recorded?: boolean;
  /** The fields of its outcome that the entry keeps. */
  fields?: readonly string[];
}

/** The act, with those fields of a value that it keeps among its details. */
export function withFieldsOf(value: unknown, act: PendingAct): PendingAct {
  const kept = Object.entries(asObject(act.fields && (value as Json))).filter(([name]) => act.fields?.includes(name));
  return kept.length === 0 ? act : { ...act, details: { ...act.details, ...Object.fromEntries(kept) } };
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
