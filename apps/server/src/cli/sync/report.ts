import { counted } from "../../counted.ts";
import { printJson, printTable, warn } from "../terminal.ts";
import { type Kind, label } from "./contents.ts";

/** What a push or a pull does to one item. */
export interface Step {
  kind: Kind;
  name: string;
  action: "create" | "update" | "unchanged" | "keep" | "archive";
  /** The version that it is published as. */
  version?: number;
  note?: string;
}

const DONE = {
  create: "created",
  update: "updated",
  unchanged: "unchanged",
  keep: "kept",
  archive: "archived",
  publish: "published",
};
const PLANNED = {
  ...DONE,
  create: "to create",
  update: "to update",
  keep: "to keep",
  archive: "to archive",
  publish: "to publish",
};

export const changes = ({ action, version }: Step): boolean =>
  action === "create" || action === "update" || action === "archive" || version !== undefined;

export function report(steps: Step[], notes: string[], { json, dryRun }: { json?: boolean; dryRun?: boolean }): void {
  warn(...notes);
  if (json) {
    const items = steps.map(({ kind, name, action, version, note }) => ({ kind, name, action, version, note }));
    printJson({ dryRun: Boolean(dryRun), items });
    return;
  }
  const words = dryRun ? PLANNED : DONE;
  const shown = steps.filter((step) => changes(step) || step.note);
  printTable(
    shown.map((step) => {
      const remarks = [step.version && `${words.publish} as version ${step.version}`, step.note];
      return [words[step.action], label(step), remarks.filter(Boolean).join("; ")];
    }),
  );
  const unchanged = steps.filter((step) => step.action === "unchanged" && !changes(step)).length;
  const total = `${counted(steps.filter(changes).length, "change")}; ${unchanged} unchanged.`;
  warn(dryRun ? `${total} This was a dry run: nothing was done.` : total);
}
