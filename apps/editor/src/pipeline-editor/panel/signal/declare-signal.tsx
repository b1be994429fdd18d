import type { SignalDeclaration } from "@signalbox/model";
import { useMemo } from "react";
import { useBreakQuestion } from "../../../declarations/breaks.tsx";
import { Conflict, useIsInConflict } from "../../../declarations/conflict.tsx";
import { Impact } from "../../../declarations/impact.tsx";
import { useDeclarationChange, useDeclared } from "../../../declarations/queries.ts";
import { SignalFields } from "../../../declarations/signal-fields.tsx";
import { Button } from "../../../ui/button.tsx";
import { useDeclarations, useEditor, useFile } from "../../draft/hooks.ts";
import { keepUnsaved, useUnsavedSignal } from "./unsaved-signals.ts";

interface DeclareSignalProps {
  name: string;
  declared: SignalDeclaration | undefined;
  /** It was opened just now, and so may take the focus. */
  asked: boolean;
  onClose(): void;
}

/** A signal belongs to all pipelines, so unlike the rest of the panel it is saved only when asked. */
export function DeclareSignal({ name, declared, asked, onClose }: DeclareSignalProps) {
  const unsaved = useUnsavedSignal(name);
  const declaration = unsaved?.declaration ?? declared ?? { params: [] };
  const [{ pipelineId }, file] = [useEditor(), useFile()];
  const open = useMemo(() => ({ id: pipelineId, file }), [pipelineId, file]);
  const { models } = useDeclarations();
  const onServer = useDeclared({ kind: "signal", name });
  const { revision } = unsaved ?? onServer;
  const change = { kind: "signal", name, declaration, revision } as const;
  function close() {
    keepUnsaved(name, undefined);
    onClose();
  }
  const save = useDeclarationChange(close);
  const question = useBreakQuestion(save.mutate);
  const inConflict = useIsInConflict(change) && !save.isPending;
  return (
    <>
      <form
        aria-label={`Declaration of ${name}`}
        className="flex flex-col gap-3 rounded-lg border bg-sunken p-3"
        onSubmit={(event) => {
          event.preventDefault();
          question.ask(change);
        }}
      >
        {inConflict && (
          <Conflict
            change={change}
            onLoadTheirs={close}
            onKeepMine={(latest) => keepUnsaved(name, { declaration, revision: latest })}
          />
        )}
        <SignalFields
          beginsRow={asked}
          declaration={declaration}
          onChange={(next) => keepUnsaved(name, { declaration: next, revision })}
          models={[...models.keys()]}
        />
        <Impact change={change} open={open} />
        <div className="flex items-center justify-end gap-2">
          {unsaved && <p className="mr-auto text-warning text-xs">Unsaved</p>}
          <Button size="sm" onClick={close}>
            Cancel
          </Button>
          <Button
            size="sm"
            type="submit"
            variant="primary"
            busy={save.isPending || question.isChecking}
            disabled={inConflict}
          >
            {declared ? "Save signal" : "Declare signal"}
          </Button>
        </div>
      </form>
      {question.dialog}
    </>
  );
}
