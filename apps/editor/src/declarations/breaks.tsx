// What a change to a signal or a Model would break in versions that are in use, which only the server knows.
import { type Break, describeVersionInUse } from "@signalbox/model/api";
import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { useEffect, useState } from "react";
import { api } from "../api/client.ts";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { plural } from "../ui/format.ts";
import { groupBy } from "../ui/group-by.ts";
import { type BasedChange, type DeclarationChange, useDeclared } from "./queries.ts";

const PAUSE_MS = 250;

async function findBreaks(change: DeclarationChange, signal?: AbortSignal): Promise<Break[]> {
  const { name } = change;
  const body =
    change.kind === "signal"
      ? { signals: [{ name, declaration: change.declaration ?? null }] }
      : { models: [{ name, declaration: change.declaration ?? null }] };
  return (await api.request("POST /api/push", { query: { dryRun: true }, body, signal })).breaks;
}

/** It asks at each pause in the typing. A name that is not declared yet has nothing to break. */
export function useBreaks(change: DeclarationChange): { breaks?: Break[]; error: Error | null } {
  const { revision } = useDeclared(change);
  const typed = JSON.stringify(change);
  const [asked, setAsked] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(() => setAsked(typed), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const { data, error } = useQuery({
    queryKey: ["breaks", asked, revision],
    queryFn: ({ signal }) => (revision === 0 ? [] : findBreaks(JSON.parse(asked), signal)),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return { breaks: data, error };
}

export const BreakLine = ({ of }: { of: Break }) => (
  <p className="wrap-anywhere text-danger">
    Would break {of.node}: {of.message} <span className="text-muted">In {describeVersionInUse(of)}.</span>
  </p>
);

export function BreakList({ breaks }: { breaks: Break[] }) {
  return (
    <ul aria-label="What would break" className="flex max-h-56 flex-col divide-y overflow-y-auto">
      {[...groupBy(breaks, ({ pipeline }) => pipeline)].map(([id, own]) => (
        <li key={id} className="flex flex-col items-start gap-1 px-3 py-2 text-xs">
          <Link
            to="/pipelines/$id"
            params={{ id }}
            search={{ node: own[0]?.node ?? undefined }}
            target="_blank"
            className="link text-sm"
          >
            {id}
          </Link>
          {own.map((one) => (
            <BreakLine key={JSON.stringify(one)} of={one} />
          ))}
        </li>
      ))}
    </ul>
  );
}

/** Gives `ask`, which saves a change at once if it breaks nothing that is in use, and otherwise opens `dialog`. */
export function useBreakQuestion(save: (change: BasedChange) => void) {
  const check = useMutation({
    mutationFn: (change: BasedChange) => findBreaks(change),
    onSuccess: (breaks, change) => breaks.length === 0 && save(change),
  });
  const { data: breaks = [], variables: change } = check;
  const dialog = change && breaks.length > 0 && (
    <ConfirmDialog
      danger
      size="lg"
      title={`Break ${plural(new Set(breaks.map(({ pipeline }) => pipeline)).size, "pipeline")}?`}
      description={`A change to ${change.name} takes effect at once, in published versions and in live runs.`}
      confirmLabel="Save anyway"
      onOpenChange={check.reset}
      onConfirm={() => {
        check.reset();
        save(change);
      }}
    >
      <div className="rounded-md border">
        <BreakList breaks={breaks} />
      </div>
    </ConfirmDialog>
  );
  return { ask: check.mutate, isChecking: check.isPending, dialog };
}
