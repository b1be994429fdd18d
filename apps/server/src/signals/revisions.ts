import { createHash } from "node:crypto";
import { Fault } from "@signalbox/model";

/** It comes from the declaration itself, so it is right whether a form, a publish or a restore has made that. */
export const revisionOf = (declaration: object): number =>
  1 + createHash("sha256").update(JSON.stringify(declaration)).digest().readUIntBE(0, 6);

/** What a change expects to find: a revision, where 0 means that nothing is declared; anything; or nothing. */
export type Expected = number | "declared" | "new";

export function requireUnchanged(what: string, name: string, current: object | undefined, expected?: Expected): void {
  if (expected === "new" && current) throw new Fault("already-exists", `There is already a ${what} "${name}".`, 412);
  if (expected === undefined || expected === "new") return;
  if (expected === "declared" ? current : expected === (current ? revisionOf(current) : 0)) return;
  const advice = "Read it again, and repeat the change.";
  throw new Fault("stale", `The ${what} "${name}" has changed since it was read. ${advice}`, 412);
}
