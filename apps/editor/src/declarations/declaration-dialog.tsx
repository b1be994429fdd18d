import { useBlocker } from "@tanstack/react-router";
import { TextCursorInput, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "../ui/button.tsx";
import { ConfirmDialog, Dialog, DiscardDialog } from "../ui/dialog.tsx";
import { Field } from "../ui/field.tsx";
import { Input } from "../ui/input.tsx";
import { useBreakQuestion } from "./breaks.tsx";
import { Conflict, useIsInConflict } from "./conflict.tsx";
import { Impact } from "./impact.tsx";
import { nameFault } from "./name-fault.ts";
import { type DeclarationChange, useDeclarationChange, useDeclared } from "./queries.ts";
import { RenameDialog } from "./rename-dialog.tsx";

const WORDS = {
  signal: {
    noun: "signal",
    example: "OrderPaid",
    deletion: "Every emit of it fails from then on, in published pipelines too, until it is declared again.",
  },
  model: {
    noun: "Model",
    example: "Order",
    deletion: "A Model can be deleted only once no signal has a parameter of it.",
  },
};

interface DeclarationDialogProps {
  /** Its name is empty for a new one. */
  change: DeclarationChange;
  edited: boolean;
  /** Names that a new one cannot have. */
  taken: readonly string[];
  /** Whether something in the form is wrong, which the form itself says. */
  faulty?: boolean;
  /** Drops the edits, so that the form shows the server's declaration. */
  onRevert(): void;
  onClose(): void;
  children: ReactNode;
}

/** What editing a signal and editing a Model have in common: the name, the effects, saving, renaming and deleting. */
export function DeclarationDialog({
  change,
  edited,
  taken,
  faulty,
  onRevert,
  onClose,
  children,
}: DeclarationDialogProps) {
  const { noun, example, deletion } = WORDS[change.kind];
  const isNew = change.name === "";
  const [newName, setNewName] = useState("");
  const [asking, setAsking] = useState<"rename" | "delete" | "discard">();
  const save = useDeclarationChange(onClose);
  const question = useBreakQuestion(save.mutate);
  const [submitted, setSubmitted] = useState(false);
  const fault = isNew && !save.isPending ? nameFault(newName.trim(), taken) : undefined;
  const { revision } = useDeclared(change);
  // The form follows the server until its first edit.
  const [basedOn, setBasedOn] = useState(revision);
  if (!edited && basedOn !== revision) setBasedOn(revision);
  const based = { ...change, revision: basedOn };
  const inConflict = useIsInConflict(based) && !save.isPending;
  const removal = { kind: change.kind, name: change.name, revision };
  const leaving = useBlocker({ shouldBlockFn: () => true, disabled: !edited, withResolver: true });

  return (
    <Dialog
      size="lg"
      title={isNew ? `New ${noun}` : change.name}
      onOpenChange={() => (edited ? setAsking("discard") : onClose())}
      onSubmit={() => {
        setSubmitted(true);
        if (!fault && !faulty) question.ask({ ...based, name: change.name || newName.trim() });
      }}
      footer={
        <>
          {!isNew && (
            <div className="mr-auto -ml-2 flex">
              <Button
                variant="ghost"
                icon={TextCursorInput}
                disabled={edited}
                title={edited ? "Save your changes first" : undefined}
                onClick={() => setAsking("rename")}
              >
                Rename
              </Button>
              <Button variant="ghost" icon={Trash2} onClick={() => setAsking("delete")}>
                Delete
              </Button>
            </div>
          )}
          <Button onClick={onClose}>Cancel</Button>
          <Button
            type="submit"
            variant="primary"
            busy={save.isPending || question.isChecking}
            disabled={faulty || inConflict}
          >
            Save
          </Button>
        </>
      }
    >
      {inConflict && <Conflict change={based} onLoadTheirs={onRevert} onKeepMine={setBasedOn} />}
      {isNew && (
        <Field label="Name" error={(submitted || newName !== "") && fault}>
          <Input
            placeholder={example}
            spellCheck={false}
            value={newName}
            onChange={({ target }) => setNewName(target.value)}
          />
        </Field>
      )}
      {children}
      <Impact change={change} />
      {asking === "rename" && (
        <RenameDialog change={based} taken={taken} onCancel={() => setAsking(undefined)} onDone={onClose} />
      )}
      <ConfirmDialog
        open={asking === "delete"}
        onOpenChange={() => setAsking(undefined)}
        danger
        title={`Delete ${change.name}?`}
        description={deletion}
        confirmLabel={`Delete ${noun}`}
        busy={save.isPending}
        onConfirm={() => save.mutate(removal)}
      >
        <Impact change={removal} />
      </ConfirmDialog>
      {question.dialog}
      <DiscardDialog open={asking === "discard"} onOpenChange={() => setAsking(undefined)} onConfirm={onClose} />
      {leaving.status === "blocked" && <DiscardDialog onOpenChange={leaving.reset} onConfirm={leaving.proceed} />}
    </Dialog>
  );
}
