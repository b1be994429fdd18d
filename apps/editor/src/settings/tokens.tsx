import { SCOPE_DESCRIPTIONS, SCOPES, type Scope } from "@signalbox/model/api";
import { useMutation, useQuery } from "@tanstack/react-query";
import { KeyRound, Plus } from "lucide-react";
import { useState } from "react";
import { api } from "../api/client.ts";
import { DeleteButton } from "../api/delete-button.tsx";
import { refreshShown } from "../api/live-updates.ts";
import { listQuery } from "../api/route-query.ts";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Callout } from "../ui/callout.tsx";
import { CopyButton } from "../ui/copy-button.tsx";
import { ConfirmDialog, Dialog } from "../ui/dialog.tsx";
import { EmptyState, Pending } from "../ui/empty-state.tsx";
import { Field } from "../ui/field.tsx";
import { Input } from "../ui/input.tsx";
import { Table, Td, Th, Tr } from "../ui/table.tsx";
import { RelativeTime } from "../ui/time.tsx";
import { Checkbox } from "../ui/toggle.tsx";
import { SettingsCard } from "./settings-card.tsx";

export function Tokens() {
  const tokens = useQuery(listQuery("GET /api/tokens"));
  const [creating, setCreating] = useState(false);
  const add = (
    <Button variant="primary" icon={Plus} onClick={() => setCreating(true)}>
      New token
    </Button>
  );
  return (
    <SettingsCard
      title="Tokens"
      description="Each works for the API and for signing in here. Journals name the token that acted."
      action={add}
    >
      {!tokens.data ? (
        <Pending query={tokens} />
      ) : tokens.data.length === 0 ? (
        <EmptyState icon={KeyRound} title="Only the admin token exists">
          Give each person and program a token of its own, with no more scopes than it needs.
        </EmptyState>
      ) : (
        <Table aria-label="Tokens">
          <thead>
            <tr>
              <Th>Name</Th>
              <Th>Scopes</Th>
              <Th className="w-48 max-sm:hidden">Made</Th>
              <Th className="w-16">
                <span className="sr-only">Actions</span>
              </Th>
            </tr>
          </thead>
          <tbody>
            {tokens.data.map(({ id, name, scopes, createdAt, createdBy }) => (
              <Tr key={id}>
                <Td className="font-medium">{name}</Td>
                <Td>
                  <div className="flex flex-wrap gap-1 py-2">
                    {scopes.map((scope) => (
                      <Badge key={scope} title={SCOPE_DESCRIPTIONS[scope]}>
                        {scope}
                      </Badge>
                    ))}
                  </div>
                </Td>
                <Td className="text-muted max-sm:hidden">
                  <RelativeTime at={createdAt} /> by {createdBy}
                </Td>
                <Td className="text-clip text-right">
                  <DeleteButton
                    verb="Revoke"
                    what={name}
                    consequence="It stops working at once, and whoever signed in with it is signed out."
                    onDelete={() => api.request("DELETE /api/tokens/:id", { params: { id } })}
                  />
                </Td>
              </Tr>
            ))}
          </tbody>
        </Table>
      )}
      {creating && <NewTokenDialog onClose={() => setCreating(false)} />}
    </SettingsCard>
  );
}

function NewTokenDialog({ onClose }: { onClose: () => void }) {
  const [name, setName] = useState("");
  const [scopes, setScopes] = useState<Scope[]>([]);
  const creating = useMutation({
    async mutationFn() {
      if (scopes.length === 0) throw new Error("Choose at least one scope.");
      return api.request("POST /api/tokens", { body: { name: name.trim(), scopes } });
    },
    onSuccess: refreshShown,
    meta: { quiet: true },
    gcTime: 0,
  });
  if (creating.data) {
    const done = (
      <Button variant="primary" onClick={onClose}>
        Done
      </Button>
    );
    return (
      <Dialog
        title={`The token ${creating.data.name}`}
        description="Copy it now. Only its hash is kept, so it cannot be shown again."
        footer={done}
        irreplaceable
        onOpenChange={onClose}
      >
        <div className="flex items-center gap-2">
          <Input
            aria-label="Token"
            readOnly
            className="font-mono text-xs"
            value={creating.data.token}
            onFocus={(event) => event.target.select()}
          />
          <CopyButton label="Copy the token" text={creating.data.token} />
        </div>
      </Dialog>
    );
  }
  return (
    <ConfirmDialog
      title="New token"
      confirmLabel="Create"
      busy={creating.isPending}
      onConfirm={() => creating.mutate()}
      onOpenChange={onClose}
    >
      <Field label="Name">
        <Input
          required
          maxLength={100}
          placeholder="Who or what will use it"
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
      </Field>
      <fieldset className="flex flex-col gap-2">
        <legend className="mb-1.5 font-medium text-xs">Scopes</legend>
        {SCOPES.map((scope) => (
          <Checkbox
            key={scope}
            label={scope}
            hint={SCOPE_DESCRIPTIONS[scope]}
            checked={scopes.includes(scope)}
            onCheckedChange={(on) =>
              setScopes(SCOPES.filter((other) => (other === scope ? on : scopes.includes(other))))
            }
          />
        ))}
      </fieldset>
      {creating.error && <Callout tone="danger">{creating.error.message}</Callout>}
    </ConfirmDialog>
  );
}
