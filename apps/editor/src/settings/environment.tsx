import { ENV, plainText } from "@signalbox/model";
import type { EnvValue } from "@signalbox/model/api";
import { readJson } from "@signalbox/model/file";
import { useQuery } from "@tanstack/react-query";
import { SlidersHorizontal } from "lucide-react";
import { useState } from "react";
import { api } from "../api/client.ts";
import { envQuery } from "../api/queries.ts";
import { useSaving } from "../api/use-saving.ts";
import { Callout } from "../ui/callout.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { Mono } from "../ui/facts.tsx";
import { Checkbox } from "../ui/toggle.tsx";
import type { ItemDialogProps } from "./editable-list.tsx";
import { EditableTable } from "./editable-table.tsx";
import { NameField, ValueField } from "./value-fields.tsx";

export function Environment() {
  const values = useQuery(envQuery);
  return (
    <EditableTable
      title="Environment"
      description="Addresses, URLs and limits that differ from server to server. They are never hidden."
      query={values}
      newLabel="New value"
      Dialog={ValueDialog}
      empty={
        <EmptyState icon={SlidersHorizontal} title="No environment values yet">
          Add one, then write <Mono>{"{{ env.NAME }}"}</Mono> in any node.
        </EmptyState>
      }
      label="Environment values"
      kind="env"
      columns={[
        { title: "Name", className: "w-1/3", cell: ({ name }) => <Mono>{name}</Mono> },
        { title: "Value", cell: ({ value }) => <span title={plainText(value)}>{plainText(value)}</span> },
      ]}
      consequence="Nodes that read it will fail until it is set again."
    />
  );
}

function ValueDialog({ current, taken, onClose }: ItemDialogProps<EnvValue>) {
  const [typedName, setName] = useState("");
  const [text, setText] = useState(plainText(current?.value ?? ""));
  const [isJson, setIsJson] = useState(typeof (current?.value ?? "") !== "string");
  const name = current?.name ?? typedName.trim();
  const saving = useSaving(
    async () => {
      const value = isJson ? readJson(new TextEncoder().encode(text), "The value") : text;
      await api.request("PUT /api/env/:name", { params: { name }, body: { value } });
    },
    onClose,
    () => `${name} is saved.`,
  );
  return (
    <ConfirmDialog
      title={current ? `Edit ${name}` : "New environment value"}
      description={current && "Every step from now on reads the new value, in live runs too."}
      confirmLabel="Save"
      busy={saving.isPending}
      error={saving.error}
      onConfirm={() => saving.mutate()}
      onOpenChange={onClose}
    >
      {!current && (
        <NameField
          root={ENV}
          placeholder="CRM_URL"
          value={typedName}
          onChange={({ target }) => setName(target.value)}
        />
      )}
      <ValueField value={text} onChange={({ target }) => setText(target.value)} />
      <Checkbox
        label="Read as JSON"
        hint="For a number, true or false, a list or an object."
        checked={isJson}
        onCheckedChange={setIsJson}
      />
      {!current && taken.includes(name) && !saving.isPending && (
        <Callout tone="warning">A value has this name already. Saving replaces it.</Callout>
      )}
    </ConfirmDialog>
  );
}
