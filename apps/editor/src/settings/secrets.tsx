import { useMutation, useQuery } from "@tanstack/react-query";
import { LockKeyhole, Plus } from "lucide-react";
import { useState } from "react";
import { api } from "../api/client.ts";
import { DeleteButton } from "../api/delete-button.tsx";
import { refreshShown } from "../api/live-updates.ts";
import { useCan } from "../api/queries.ts";
import { listQuery } from "../api/route-query.ts";
import { Button } from "../ui/button.tsx";
import { Callout } from "../ui/callout.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { EmptyState, Pending } from "../ui/empty-state.tsx";
import { Mono } from "../ui/facts.tsx";
import { Field } from "../ui/field.tsx";
import { Input, Textarea } from "../ui/input.tsx";
import { SettingsCard } from "../ui/settings-card.tsx";
import { Table, Td, Th, Tr } from "../ui/table.tsx";
import { RelativeTime } from "../ui/time.tsx";
import { toast } from "../ui/toast.tsx";

export function Secrets() {
  const secrets = useQuery(listQuery("GET /api/secrets"));
  /** The name of the secret whose dialog is open; empty for a new one. */
  const [editing, setEditing] = useState<string>();
  const edits = useCan("edit");
  const add = edits && (
    <Button variant="primary" icon={Plus} onClick={() => setEditing("")}>
      New secret
    </Button>
  );
  return (
    <SettingsCard
      title="Secrets"
      description="Passwords and keys for outside calls. They are stored encrypted, and never shown again."
      action={add}
    >
      {!secrets.data ? (
        <Pending query={secrets} />
      ) : secrets.data.length === 0 ? (
        <EmptyState icon={LockKeyhole} title="No secrets yet">
          Add one, then write <Mono>{"{{ secrets.name }}"}</Mono> in an HTTP Request, Send Email or Webhook node.
        </EmptyState>
      ) : (
        <Table aria-label="Secrets">
          <thead>
            <tr>
              <Th>Name</Th>
              <Th className="w-32 max-sm:hidden">Changed</Th>
              <Th className="w-36">
                <span className="sr-only">Actions</span>
              </Th>
            </tr>
          </thead>
          <tbody>
            {secrets.data.map(({ name, updatedAt }) => (
              <Tr key={name}>
                <Td>
                  <Mono>{name}</Mono>
                </Td>
                <Td className="text-muted max-sm:hidden">
                  <RelativeTime at={updatedAt} />
                </Td>
                <Td>
                  {edits && (
                    <div className="flex justify-end gap-1">
                      <Button size="sm" aria-label={`Replace ${name}`} onClick={() => setEditing(name)}>
                        Replace
                      </Button>
                      <DeleteButton
                        what={name}
                        consequence="Nodes that read it will fail until it is set again."
                        onDelete={() => api.request("DELETE /api/secrets/:name", { params: { name } })}
                      />
                    </div>
                  )}
                </Td>
              </Tr>
            ))}
          </tbody>
        </Table>
      )}
      {editing !== undefined && (
        <SecretDialog
          replacing={editing}
          taken={secrets.data?.map(({ name }) => name) ?? []}
          onClose={() => setEditing(undefined)}
        />
      )}
    </SettingsCard>
  );
}

function SecretDialog({ replacing, taken, onClose }: { replacing: string; taken: string[]; onClose: () => void }) {
  const [typedName, setName] = useState(replacing);
  const [value, setValue] = useState("");
  const name = replacing || typedName.trim();
  const saving = useMutation({
    mutationFn: () => api.request("PUT /api/secrets/:name", { params: { name }, body: { value } }),
    onSuccess() {
      refreshShown();
      toast.success(`The secret ${name} is saved.`);
      onClose();
    },
    meta: { quiet: true },
    gcTime: 0,
  });
  const path = /^[a-z_$][\w$]*$/i.test(name) ? `.${name}` : `[${JSON.stringify(name)}]`;
  const overwrites = taken.includes(name) && !saving.isPending;
  return (
    <ConfirmDialog
      title={replacing ? `Replace ${replacing}` : "New secret"}
      confirmLabel="Save"
      busy={saving.isPending}
      onConfirm={() => saving.mutate()}
      onOpenChange={onClose}
    >
      {!replacing && (
        <Field label="Name" hint={name && <Mono>{`{{ secrets${path} }}`}</Mono>}>
          <Input
            required
            pattern=".*\S.*"
            placeholder="stripeKey"
            spellCheck={false}
            value={typedName}
            onChange={(event) => setName(event.target.value)}
          />
        </Field>
      )}
      <Field
        label="Value"
        hint={value !== value.trim() && "It begins or ends with a space or a line break, which is kept."}
      >
        <Textarea
          required
          autoComplete="off"
          spellCheck={false}
          className="font-mono text-xs"
          value={value}
          onChange={(event) => setValue(event.target.value)}
        />
      </Field>
      {overwrites && !replacing && (
        <Callout tone="warning">A secret has this name already. Saving replaces it.</Callout>
      )}
      {saving.error && <Callout tone="danger">{saving.error.message}</Callout>}
    </ConfirmDialog>
  );
}
