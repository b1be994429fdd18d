import { withSignalRenamed } from "@signalbox/rehearsal/renaming";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../api/client.ts";
import { changeTests } from "../saved-tests/stored-tests.ts";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { Field } from "../ui/field.tsx";
import { plural } from "../ui/format.ts";
import { Input } from "../ui/input.tsx";
import { Checkbox } from "../ui/toggle.tsx";
import { nameFault } from "./name-fault.ts";
import { type BasedChange, sendChange, useRefreshDeclarations, useUses } from "./queries.ts";
import { type Renaming, retyped, withRenamed } from "./renaming.ts";

/** Each name is declared before anything uses it, so a rename that is cut off leaves nothing broken. */
async function rename(change: BasedChange, to: string, pipelines: Set<string>, deletesOld: boolean) {
  const renaming: Renaming = { kind: change.kind, from: change.name, to };
  await sendChange({ ...change, name: to, revision: 0 });
  for (const { name, revision, builtIn, uses, ...signal } of await api.list("GET /api/signals")) {
    const params = signal.params.map((param) => retyped(param, renaming));
    if (params.some((param, index) => param !== signal.params[index]))
      await sendChange({ kind: "signal", name, revision, declaration: { ...signal, params } });
  }
  for (const id of pipelines) {
    const { draft, revision } = await api.request("GET /api/pipelines/:id", { params: { id } });
    const renamed = withRenamed(draft, renaming);
    if (JSON.stringify(renamed) !== JSON.stringify(draft)) await api.saveDraft(id, renamed, revision);
    if (change.kind === "signal")
      await changeTests(id, (tests) => tests.map((test) => withSignalRenamed(test, renaming)));
  }
  if (deletesOld) await sendChange({ kind: change.kind, name: change.name, revision: change.revision });
}

interface RenameDialogProps {
  change: BasedChange;
  taken: readonly string[];
  onCancel(): void;
  onDone(): void;
}

export function RenameDialog({ change, taken: takenNow, onCancel, onDone }: RenameDialogProps) {
  // A rename that was cut off has declared the new name, and must be able to go on with it.
  const [taken] = useState(takenNow);
  const [typed, setTyped] = useState(change.name);
  const [deletesOld, setDeletesOld] = useState(true);
  const uses = useUses(change);
  const pipelines = new Set(uses.map(({ pipeline }) => pipeline));
  const published = new Set(uses.flatMap(({ pipeline, draft }) => (draft ? [] : pipeline)));
  const name = typed.trim();
  const fault = name === change.name ? undefined : nameFault(name, taken);
  const renaming = useMutation({
    mutationFn: () => rename(change, name, pipelines, deletesOld && published.size === 0),
    onSuccess: useRefreshDeclarations(onDone),
  });
  return (
    <ConfirmDialog
      onOpenChange={onCancel}
      title={`Rename ${change.name}`}
      description={pipelines.size > 0 && "The drafts that use it, and their tests, get the new name too."}
      confirmLabel="Rename"
      busy={renaming.isPending}
      onConfirm={() => (name === change.name ? onCancel() : fault || renaming.mutate())}
    >
      <Field label="New name" error={fault}>
        <Input
          spellCheck={false}
          value={typed}
          onFocus={({ target }) => target.select()}
          onChange={({ target }) => setTyped(target.value)}
        />
      </Field>
      {published.size > 0 ? (
        <p className="wrap-anywhere text-muted">
          {change.name} stays declared for {plural(published.size, "published pipeline")}. Publish the changed drafts,
          and delete {change.name} once no run or program needs it.
        </p>
      ) : (
        <Checkbox label="Delete the old name" checked={deletesOld} onCheckedChange={setDeletesOld} />
      )}
    </ConfirmDialog>
  );
}
