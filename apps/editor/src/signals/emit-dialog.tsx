import type { EmitResult, Firing, Json } from "@signalbox/model";
import { useState } from "react";
import { api } from "../api/client.ts";
import { refreshShown } from "../api/live-updates.ts";
import { useDeclarations } from "../api/queries.ts";
import { PayloadDialog } from "../payload/payload-dialog.tsx";
import { Callout } from "../ui/callout.tsx";
import { Field } from "../ui/field.tsx";
import { Input, Select } from "../ui/input.tsx";
import { Switch } from "../ui/toggle.tsx";

/** The form's first values: a firing that is to be sent again, or a part of one. */
export type EmitDraft = Partial<Firing>;

interface EmitDialogProps {
  initial: EmitDraft;
  onEmitted: (firingId: string) => void;
  onClose: () => void;
}

export function EmitDialog({ initial, onEmitted, onClose }: EmitDialogProps) {
  const declarations = useDeclarations();
  const [signal, setSignal] = useState(initial.signal ?? "");
  const [key, setKey] = useState(initial.key ?? "");
  const [cleanup, setCleanup] = useState(true);
  const [moves, setMoves] = useState(true);
  if (!declarations) return null;
  const { firingId, metadata, pipeline, node, runId } = initial;
  const isCorrected =
    initial.outcome === "saved" && !initial.mendedAs && (signal !== initial.signal || key !== (initial.key ?? ""));
  const mended = isCorrected && moves ? firingId : undefined;
  const narrowing = [
    pipeline && `the pipeline ${pipeline}`,
    node && `the node ${node}`,
    runId && `the run ${runId}`,
  ].filter(Boolean);
  const declaration = declarations.signals.get(signal);

  async function emit(payload: Json) {
    // With no id of its own, an emit has its firing's.
    const body = { signal, key: key || undefined, payload, metadata, cleanup, pipeline, node, runId };
    const result = mended
      ? await api.request("POST /api/firings/:id/resend", {
          params: { id: mended },
          body: { signal, key: key || null, payload },
        })
      : ((await api.request("POST /api/emit", { body })) as EmitResult);
    refreshShown();
    onEmitted(result.id);
  }

  return (
    <PayloadDialog
      title="Emit a signal"
      description="It wakes the runs that wait for it, and starts the pipelines that receive it."
      params={declaration?.params ?? []}
      models={declarations.models}
      initial={initial.payload}
      submitLabel="Emit"
      onSubmit={emit}
      onClose={onClose}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Signal" hint={declaration?.description}>
          <Select required value={signal} onChange={(event) => setSignal(event.target.value)}>
            <option value="">Choose…</option>
            {[...declarations.signals.keys()].map((name) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </Select>
        </Field>
        <Field label="Signal ID" optional hint="The key. It must match a wait's exactly.">
          <Input value={key} maxLength={1000} onChange={(event) => setKey(event.target.value)} />
        </Field>
      </div>
      {isCorrected && (
        <Switch
          label="Move the saved signal"
          hint="Off, the first one stays saved as it is, and this is a second signal."
          checked={moves}
          onCheckedChange={setMoves}
        />
      )}
      <Switch
        disabled={mended !== undefined}
        label="Clean up after delivery"
        hint="Off, it is saved and satisfies every later wait on this key."
        checked={cleanup}
        onCheckedChange={setCleanup}
      />
      {metadata && <Callout>It keeps the metadata that it had.</Callout>}
      {narrowing.length > 0 && <Callout>As before, it goes only to {narrowing.join(" and ")}.</Callout>}
    </PayloadDialog>
  );
}
