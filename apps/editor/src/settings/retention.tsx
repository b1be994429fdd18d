import type { Reply } from "@signalbox/client";
import { type Duration, describeDuration, toMilliseconds } from "@signalbox/model";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../api/client.ts";
import { refreshShown } from "../api/live-updates.ts";
import { useCan } from "../api/queries.ts";
import { routeQuery } from "../api/route-query.ts";
import { Button } from "../ui/button.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { Pending } from "../ui/empty-state.tsx";
import { Field } from "../ui/field.tsx";
import { Select } from "../ui/input.tsx";
import { SettingsCard } from "../ui/settings-card.tsx";
import { toast } from "../ui/toast.tsx";

type Policy = Reply<"GET /api/settings/retention">;

const USUAL: Duration[] = [1, 7, 30, 90, 180, 365, 730].map((value) => ({ value, unit: "days" }));
const KINDS = [
  {
    name: "runs",
    label: "Keep ended runs",
    noun: "Runs that ended",
    hint: "With their journals. A live run, and any run that one waits for, is never deleted.",
  },
  {
    name: "firings",
    label: "Keep firings",
    noun: "Firings sent",
    hint: "The records of emits. Saved signals expire by themselves, and the overview keeps its counts.",
  },
] as const;

export function Retention() {
  const query = useQuery(routeQuery("GET /api/settings/retention"));
  return (
    <SettingsCard title="Retention" description="How long history is kept. Unless you set a limit, nothing is deleted.">
      {query.data ? <RetentionForm key={JSON.stringify(query.data)} saved={query.data} /> : <Pending query={query} />}
    </SettingsCard>
  );
}

function RetentionForm({ saved }: { saved: Policy }) {
  const [policy, setPolicy] = useState(saved);
  const [asking, setAsking] = useState(false);
  const admin = useCan("admin");
  const saving = useMutation({
    mutationFn: () => api.request("PUT /api/settings/retention", { body: policy }),
    onSuccess() {
      refreshShown();
      setAsking(false);
      toast.success("Retention is saved.");
    },
  });
  const losses = KINDS.flatMap(({ name, noun }) =>
    policy[name] ? [`${noun} more than ${describeDuration(policy[name])} ago will be deleted.`] : [],
  );
  return (
    <>
      <div className="grid gap-4 p-4 sm:grid-cols-2">
        {KINDS.map(({ name, label, hint }) => {
          const choices = new Map(
            [...USUAL, saved[name] ?? []].flat().map((duration) => [String(toMilliseconds(duration)), duration]),
          );
          return (
            <Field key={name} label={label} hint={hint}>
              <Select
                disabled={!admin}
                value={policy[name] ? toMilliseconds(policy[name]) : ""}
                onChange={({ target }) => setPolicy({ ...policy, [name]: choices.get(target.value) ?? null })}
              >
                <option value="">For ever</option>
                {[...choices].map(([value, duration]) => (
                  <option key={value} value={value}>
                    For {describeDuration(duration)}
                  </option>
                ))}
              </Select>
            </Field>
          );
        })}
      </div>
      {admin && (
        <div className="flex justify-end border-t px-4 py-3">
          <Button
            variant="primary"
            disabled={JSON.stringify(policy) === JSON.stringify(saved)}
            onClick={() => (losses.length > 0 ? setAsking(true) : saving.mutate())}
          >
            Save
          </Button>
        </div>
      )}
      <ConfirmDialog
        open={asking}
        onOpenChange={setAsking}
        title="Delete old history?"
        description={`${losses.join(" ")} This cannot be undone.`}
        confirmLabel="Save and delete"
        danger
        busy={saving.isPending}
        onConfirm={() => saving.mutate()}
      />
    </>
  );
}
