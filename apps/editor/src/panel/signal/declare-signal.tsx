import type { SignalDeclaration } from "@signalbox/model";
import { useState } from "react";
import { Impact } from "../../declarations/impact.tsx";
import { useDeclarationChange } from "../../declarations/queries.ts";
import { SignalFields } from "../../declarations/signal-fields.tsx";
import { useDeclarations, useEditor } from "../../pipeline-editor/document/hooks.ts";
import { Button } from "../../ui/button.tsx";

interface DeclareSignalProps {
  name: string;
  declared: SignalDeclaration | undefined;
  onClose(): void;
}

/** A signal belongs to all pipelines, so unlike the rest of the panel it is saved only when asked. */
export function DeclareSignal({ name, declared, onClose }: DeclareSignalProps) {
  const [declaration, setDeclaration] = useState(declared ?? { params: [] });
  const { models } = useDeclarations();
  const change = { kind: "signal", name, declaration } as const;
  const save = useDeclarationChange(onClose);
  return (
    <form
      aria-label={`Declaration of ${name}`}
      className="flex flex-col gap-3 rounded-lg border bg-sunken p-3"
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate(change);
      }}
    >
      <SignalFields beginsRow declaration={declaration} onChange={setDeclaration} models={[...models.keys()]} />
      <Impact change={change} except={useEditor().pipelineId} />
      <div className="flex justify-end gap-2">
        <Button size="sm" onClick={onClose}>
          Cancel
        </Button>
        <Button size="sm" type="submit" variant="primary" busy={save.isPending}>
          {declared ? "Save signal" : "Declare signal"}
        </Button>
      </div>
    </form>
  );
}
