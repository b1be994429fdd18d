import type { Reply } from "@signalbox/client";
import { queryOptions } from "@tanstack/react-query";
import { api } from "../api/client.ts";
import { Callout } from "../ui/callout.tsx";
import { Field } from "../ui/field.tsx";
import { plural } from "../ui/format.ts";
import { Input } from "../ui/input.tsx";
import type { RunFilters } from "./run-filters.ts";

export const CONFIRMATION = "erase";

export const erasePreviewQuery = (filters: RunFilters) =>
  queryOptions({
    queryKey: ["erase-preview", filters],
    queryFn: ({ signal }) =>
      api.request("POST /api/bulk/erase", { body: { ...filters, all: true, dryRun: true }, signal }),
    gcTime: 0,
  });

interface ErasePreviewProps {
  preview: Reply<"POST /api/bulk/erase">;
  typed: string;
  onType(text: string): void;
}

/** What an erasure takes beyond the runs that match, what it must leave, and the word that confirms it. */
export function ErasePreview({
  preview: { changed, children, signals, refused, next },
  typed,
  onType,
}: ErasePreviewProps) {
  const counted = (count: number, one: string, many: string) => `${next ? "At least " : ""}${plural(count, one, many)}`;
  return (
    <>
      {children > 0 && <p>{counted(children, "run that they started goes", "runs that they started go")} with them.</p>}
      {signals > 0 && changed > 0 && (
        <p>{counted(signals, "undelivered signal goes", "undelivered signals go")} too.</p>
      )}
      {refused.length > 0 && (
        <Callout tone="warning">
          {counted(refused.length, "matching run stays", "matching runs stay")}: a run cannot be erased while it is
          live, or tied to one that is.
        </Callout>
      )}
      <p className="text-muted">
        Backups keep their copies. On SQLite, erasing ends by rewriting the database, which can take a while.
      </p>
      <Field label={`Type “${CONFIRMATION}” to confirm`}>
        <Input autoFocus autoComplete="off" value={typed} onChange={(event) => onType(event.target.value)} />
      </Field>
    </>
  );
}
