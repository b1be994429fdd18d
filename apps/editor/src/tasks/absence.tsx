import type { Absence } from "@signalbox/model";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../api/client.ts";
import { routeQuery } from "../api/route-query.ts";
import { Button } from "../ui/button.tsx";
import { Callout } from "../ui/callout.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { Field } from "../ui/field.tsx";
import { Input } from "../ui/input.tsx";
import { refreshTasks } from "./refresh.ts";

export const useAbsence = () => useQuery(routeQuery("GET /api/absence")).data?.absence;

/* People think in days of their own time zone, and the server in moments. */
const dayOf = (time: number) => new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
const startOf = (day: string) => new Date(`${day}T00:00`).toISOString();
const endOf = (day: string) => new Date(`${day}T24:00`).toISOString();
const DAYS = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "long" });

export function AbsenceNotice({ absence: { deputy, from, until } }: { absence: Absence }) {
  const end = useMutation({ mutationFn: () => api.request("DELETE /api/absence"), onSuccess: refreshTasks });
  return (
    <Callout tone="info">
      <div className="flex flex-wrap items-center justify-between gap-2">
        <p className="min-w-0 flex-1 basis-56">
          You are away {DAYS.formatRange(Date.parse(from), Date.parse(until) - 1)}, when <b>{deputy}</b> can decide for
          you.
        </p>
        <Button busy={end.isPending} onClick={() => end.mutate()}>
          I am not away
        </Button>
      </div>
    </Callout>
  );
}

export function AbsenceDialog({ absence, onClose }: { absence?: Absence | null; onClose(): void }) {
  const [deputy, setDeputy] = useState(absence?.deputy ?? "");
  const [first, setFirst] = useState(dayOf(absence ? Date.parse(absence.from) : Date.now()));
  const [last, setLast] = useState(absence ? dayOf(Date.parse(absence.until) - 1) : "");
  const save = useMutation({
    mutationFn: () => api.request("PUT /api/absence", { body: { deputy, from: startOf(first), until: endOf(last) } }),
    onSuccess: () => refreshTasks().then(onClose),
    meta: { quiet: true },
  });
  const earliestLast = [first, dayOf(Date.now())].sort().at(-1);
  return (
    <ConfirmDialog
      title="Name a deputy"
      description="While you are away they can decide your tasks, and so can you."
      confirmLabel="Save"
      busy={save.isPending}
      onOpenChange={onClose}
      onConfirm={() => save.mutate()}
    >
      <Field label="Your deputy's email address" error={save.error?.message}>
        <Input type="email" required value={deputy} onChange={(event) => setDeputy(event.target.value)} />
      </Field>
      <div className="grid grid-cols-2 gap-3">
        <Field label="First day away">
          <Input type="date" required value={first} onChange={(event) => setFirst(event.target.value)} />
        </Field>
        <Field label="Last day away">
          <Input
            type="date"
            required
            min={earliestLast}
            value={last}
            onChange={(event) => setLast(event.target.value)}
          />
        </Field>
      </div>
    </ConfirmDialog>
  );
}
