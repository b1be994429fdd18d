import { isJsonObject, type JsonObject } from "@signalbox/model";
import { readJson } from "@signalbox/model/file";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { refreshShown } from "../api/live-updates.ts";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { Field } from "../ui/field.tsx";
import { messageOf } from "../ui/format.ts";
import { Textarea } from "../ui/input.tsx";

interface ObjectDialogProps {
  title: string;
  description: string;
  label: string;
  initial: JsonObject;
  confirmLabel: string;
  onSubmit(value: JsonObject): Promise<unknown>;
  onClose(): void;
  children?: ReactNode;
}

/** Asks for named values as JSON. If they are refused, it says why and keeps what was typed. */
export function ObjectDialog({ label, initial, onSubmit, onClose, children, ...heading }: ObjectDialogProps) {
  const [text, setText] = useState(() => JSON.stringify(initial, null, 2));
  const sending = useMutation({
    meta: { quiet: true },
    async mutationFn() {
      const value = readJson(text, "This");
      if (!isJsonObject(value)) throw new Error("Write an object, with a field for each value.");
      return onSubmit(value);
    },
    onSuccess: onClose,
    onSettled: refreshShown,
  });
  return (
    <ConfirmDialog
      size="md"
      busy={sending.isPending}
      onOpenChange={onClose}
      onConfirm={() => sending.mutate()}
      {...heading}
    >
      <Field label={label} hint="As JSON." error={sending.error && messageOf(sending.error)}>
        <Textarea
          rows={8}
          spellCheck={false}
          className="font-mono text-xs"
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
      </Field>
      {children}
    </ConfirmDialog>
  );
}
