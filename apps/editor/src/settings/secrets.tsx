import { useQuery } from "@tanstack/react-query";
import { LockKeyhole } from "lucide-react";
import { useState } from "react";
import { api } from "../api/client.ts";
import { listQuery } from "../api/route-query.ts";
import { useSaving } from "../api/use-saving.ts";
import { Callout } from "../ui/callout.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { Mono } from "../ui/facts.tsx";
import { RelativeTime } from "../ui/time.tsx";
import type { ItemDialogProps } from "./editable-list.tsx";
import { EditableTable } from "./editable-table.tsx";
import { NameField, ValueField } from "./value-fields.tsx";

export function Secrets() {
  const secrets = useQuery(listQuery("GET /api/secrets"));
  return (
    <EditableTable
      title="Secrets"
      description="Passwords and keys for outside calls. They are stored encrypted, and never shown again."
      query={secrets}
      newLabel="New secret"
      Dialog={SecretDialog}
      empty={
        <EmptyState icon={LockKeyhole} title="No secrets yet">
          Add one, then write <Mono>{"{{ secrets.name }}"}</Mono> in an HTTP Request, Send Email or Webhook node.
        </EmptyState>
      }
      kind="secrets"
      columns={[
        { title: "Name", cell: ({ name }) => <Mono>{name}</Mono> },
        {
          title: "Changed",
          className: "w-32 text-muted max-sm:hidden",
          cell: ({ updatedAt }) => <RelativeTime at={updatedAt} />,
        },
      ]}
      consequence="Nodes that read it will fail until it is set again."
      editLabel="Replace"
    />
  );
}

function SecretDialog({ current, taken, onClose }: ItemDialogProps<{ name: string }>) {
  const [typedName, setName] = useState("");
  const [value, setValue] = useState("");
  const name = current?.name ?? typedName.trim();
  const saving = useSaving(
    () => api.request("PUT /api/secrets/:name", { params: { name }, body: { value } }),
    onClose,
    () => `The secret ${name} is saved.`,
  );
  const overwrites = taken.includes(name) && !saving.isPending;
  return (
    <ConfirmDialog
      title={current ? `Replace ${name}` : "New secret"}
      confirmLabel="Save"
      busy={saving.isPending}
      error={saving.error}
      onConfirm={() => saving.mutate()}
      onOpenChange={onClose}
    >
      {!current && (
        <NameField
          root="secrets"
          placeholder="stripeKey"
          value={typedName}
          onChange={({ target }) => setName(target.value)}
        />
      )}
      <ValueField required autoComplete="off" value={value} onChange={({ target }) => setValue(target.value)} />
      {overwrites && !current && <Callout tone="warning">A secret has this name already. Saving replaces it.</Callout>}
    </ConfirmDialog>
  );
}
