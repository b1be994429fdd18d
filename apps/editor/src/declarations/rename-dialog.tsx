import type { Rename } from "@signalbox/model/api";
import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../api/client.ts";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { Field } from "../ui/field.tsx";
import { messageOf } from "../ui/format.ts";
import { Input, Select } from "../ui/input.tsx";
import { Checkbox } from "../ui/toggle.tsx";
import { nameFault } from "./name-fault.ts";
import { type DeclarationChange, useRefreshDeclarations } from "./queries.ts";
import { RenameReportView } from "./rename-report.tsx";

interface RenameDialogProps {
  change: DeclarationChange;
  taken: readonly string[];
  onCancel(): void;
  onDone(): void;
}

/** Renames a signal, one of its fields, or a Model. */
export function RenameDialog({ change, taken: takenNow, onCancel, onDone }: RenameDialogProps) {
  // The new name is itself taken a moment before the dialog closes.
  const [taken] = useState(takenNow);
  const [fields] = useState(change.kind === "signal" ? (change.declaration?.params ?? []).map(({ name }) => name) : []);
  /** Empty for the signal or Model itself. */
  const [field, setField] = useState("");
  const [typed, setTyped] = useState(change.name);
  const [deletesOld, setDeletesOld] = useState(true);
  const to = typed.trim();
  const rename: Rename = field
    ? { kind: "field", signal: change.name, from: field, to }
    : { kind: change.kind, from: change.name, to };
  const isSame = to === rename.from;
  const fault = isSame ? undefined : nameFault(to, field ? fields : taken);
  const preview = useQuery({
    queryKey: ["rename", rename],
    queryFn: ({ signal }) => api.request("POST /api/rename", { body: { rename, dryRun: true }, signal }),
    enabled: !isSame && !fault,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const report = isSame ? undefined : preview.data;
  const isInUse = (report?.stillUsedBy.length ?? 0) > 0;
  const renaming = useMutation({
    // It is forced only past what the author has been shown.
    mutationFn: () => api.request("POST /api/rename", { body: { rename, keepOld: !deletesOld, force: isInUse } }),
    onSuccess: useRefreshDeclarations(onDone),
  });
  return (
    <ConfirmDialog
      size="md"
      onOpenChange={onCancel}
      title={`Rename “${rename.from}”`}
      description="The drafts that use it, and their tests, get the new name too."
      confirmLabel="Rename"
      busy={renaming.isPending}
      onConfirm={() => (isSame ? onCancel() : fault || renaming.mutate())}
    >
      <Field label="New name" error={fault ?? (preview.error && messageOf(preview.error))}>
        <Input
          spellCheck={false}
          value={typed}
          onFocus={({ target }) => target.select()}
          onChange={({ target }) => setTyped(target.value)}
        />
      </Field>
      {fields.length > 0 && (
        <Field label="What to rename">
          <Select
            value={field}
            onChange={({ target }) => {
              setField(target.value);
              setTyped(target.value || change.name);
            }}
          >
            <option value="">The signal “{change.name}”</option>
            {fields.map((name) => (
              <option key={name} value={name}>
                Its parameter “{name}”
              </option>
            ))}
          </Select>
        </Field>
      )}
      {report && <RenameReportView rename={rename} report={report} />}
      {rename.kind !== "field" && !isInUse && (
        <Checkbox label="Delete the old name" checked={deletesOld} onCheckedChange={setDeletesOld} />
      )}
    </ConfirmDialog>
  );
}
