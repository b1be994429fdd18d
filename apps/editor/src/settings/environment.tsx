import { pathExpression } from "@signalbox/expressions";
import { ENV, type Json } from "@signalbox/model";
import type { EnvValue } from "@signalbox/model/api";
import { readJson } from "@signalbox/model/file";
import { useMutation, useQuery } from "@tanstack/react-query";
import { Plus, SlidersHorizontal } from "lucide-react";
import { useState } from "react";
import { api } from "../api/client.ts";
import { DeleteButton } from "../api/delete-button.tsx";
import { refreshShown } from "../api/live-updates.ts";
import { envQuery, useCan } from "../api/queries.ts";
import { Button } from "../ui/button.tsx";
import { Callout } from "../ui/callout.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { EmptyState, Pending } from "../ui/empty-state.tsx";
import { Mono } from "../ui/facts.tsx";
import { Field } from "../ui/field.tsx";
import { Input, Textarea } from "../ui/input.tsx";
import { SettingsCard } from "../ui/settings-card.tsx";
import { Table, Td, Th, Tr } from "../ui/table.tsx";
import { toast } from "../ui/toast.tsx";
import { Checkbox } from "../ui/toggle.tsx";

const textOf = (value: Json) => (typeof value === "string" ? value : JSON.stringify(value));

export function Environment() {
  const values = useQuery(envQuery);
  const [editing, setEditing] = useState<EnvValue | "new">();
  const edits = useCan("edit");
  const add = edits && (
    <Button variant="primary" icon={Plus} onClick={() => setEditing("new")}>
      New value
    </Button>
  );
  return (
    <SettingsCard
      title="Environment"
      description="Addresses, URLs and limits that differ from server to server. They are never hidden."
      action={add}
    >
      {!values.data ? (
        <Pending query={values} />
      ) : values.data.length === 0 ? (
        <EmptyState icon={SlidersHorizontal} title="No environment values yet">
          Add one, then write <Mono>{"{{ env.NAME }}"}</Mono> in any node.
        </EmptyState>
      ) : (
        <Table aria-label="Environment values">
          <thead>
            <tr>
              <Th className="w-1/3">Name</Th>
              <Th>Value</Th>
              <Th className="w-28">
                <span className="sr-only">Actions</span>
              </Th>
            </tr>
          </thead>
          <tbody>
            {values.data.map((one) => (
              <Tr key={one.name}>
                <Td>
                  <Mono>{one.name}</Mono>
                </Td>
                <Td className="max-w-0 truncate" title={textOf(one.value)}>
                  {textOf(one.value)}
                </Td>
                <Td>
                  {edits && (
                    <div className="flex justify-end gap-1">
                      <Button size="sm" aria-label={`Edit ${one.name}`} onClick={() => setEditing(one)}>
                        Edit
                      </Button>
                      <DeleteButton
                        what={one.name}
                        consequence="Nodes that read it will fail until it is set again."
                        onDelete={() => api.request("DELETE /api/env/:name", { params: { name: one.name } })}
                      />
                    </div>
                  )}
                </Td>
              </Tr>
            ))}
          </tbody>
        </Table>
      )}
      {editing && (
        <ValueDialog
          current={editing === "new" ? undefined : editing}
          taken={values.data?.map(({ name }) => name) ?? []}
          onClose={() => setEditing(undefined)}
        />
      )}
    </SettingsCard>
  );
}

function ValueDialog({ current, taken, onClose }: { current?: EnvValue; taken: string[]; onClose(): void }) {
  const [typedName, setName] = useState("");
  const [text, setText] = useState(textOf(current?.value ?? ""));
  const [isJson, setIsJson] = useState(typeof (current?.value ?? "") !== "string");
  const name = current?.name ?? typedName.trim();
  const saving = useMutation({
    async mutationFn() {
      const value = isJson ? readJson(new TextEncoder().encode(text), "The value") : text;
      await api.request("PUT /api/env/:name", { params: { name }, body: { value } });
    },
    onSuccess() {
      refreshShown();
      toast.success(`${name} is saved.`);
      onClose();
    },
    meta: { quiet: true },
  });
  return (
    <ConfirmDialog
      title={current ? `Edit ${name}` : "New environment value"}
      description={current && "Every step from now on reads the new value, in live runs too."}
      confirmLabel="Save"
      busy={saving.isPending}
      onConfirm={() => saving.mutate()}
      onOpenChange={onClose}
    >
      {!current && (
        <Field label="Name" hint={name && <Mono>{`{{ ${pathExpression([ENV, name])} }}`}</Mono>}>
          <Input
            required
            pattern=".*\S.*"
            placeholder="CRM_URL"
            spellCheck={false}
            value={typedName}
            onChange={({ target }) => setName(target.value)}
          />
        </Field>
      )}
      <Field
        label="Value"
        hint={text !== text.trim() && "It begins or ends with a space or a line break, which is kept."}
      >
        <Textarea
          spellCheck={false}
          className="font-mono text-xs"
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
      </Field>
      <Checkbox
        label="Read as JSON"
        hint="For a number, true or false, a list or an object."
        checked={isJson}
        onCheckedChange={setIsJson}
      />
      {!current && taken.includes(name) && !saving.isPending && (
        <Callout tone="warning">A value has this name already. Saving replaces it.</Callout>
      )}
      {saving.error && <Callout tone="danger">{saving.error.message}</Callout>}
    </ConfirmDialog>
  );
}
