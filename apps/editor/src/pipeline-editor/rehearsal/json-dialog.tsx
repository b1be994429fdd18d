import type { Json } from "@signalbox/model";
import { readJson } from "@signalbox/model/file";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { CodeBox } from "../../expression-field/code-box.tsx";
import { Button } from "../../ui/button.tsx";
import { Dialog, DiscardDialog } from "../../ui/dialog.tsx";
import { Field } from "../../ui/field.tsx";
import { messageOf } from "../../ui/format.ts";

interface JsonDialogProps {
  title: string;
  description: string;
  label: string;
  hint?: ReactNode;
  initial: string;
  confirmLabel: string;
  /** Is given undefined for no text at all. What it throws is shown under the text. */
  onConfirm(value: Json | undefined): unknown;
  onClose(): void;
}

export function JsonDialog({ label, hint, initial, confirmLabel, onConfirm, onClose, ...head }: JsonDialogProps) {
  const [text, setText] = useState(initial);
  const [leaving, setLeaving] = useState(false);
  const confirm = useMutation({
    meta: { quiet: true },
    mutationFn: async () => onConfirm(text.trim() ? readJson(text, "The text") : undefined),
    onSuccess: onClose,
  });
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant="primary" busy={confirm.isPending}>
        {confirmLabel}
      </Button>
    </>
  );
  return (
    <Dialog
      size="lg"
      {...head}
      footer={footer}
      onOpenChange={() => (text === initial ? onClose() : setLeaving(true))}
      onSubmit={confirm.mutate}
    >
      <Field label={label} error={confirm.error && <span role="alert">{messageOf(confirm.error)}</span>}>
        <CodeBox language="json" value={text} onChange={setText} className="max-h-[45vh] min-h-28" />
      </Field>
      {hint}
      <DiscardDialog open={leaving} onOpenChange={setLeaving} onConfirm={onClose} />
    </Dialog>
  );
}
