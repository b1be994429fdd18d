import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../api/client.ts";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { Field } from "../ui/field.tsx";
import { Input } from "../ui/input.tsx";
import { toast } from "../ui/toast.tsx";
import { refreshTasks } from "./refresh.ts";

export function HandOnDialog({ taskId, onClose }: { taskId: string; onClose(): void }) {
  const [to, setTo] = useState("");
  const handOn = useMutation({
    mutationFn: () => api.reassign(taskId, to),
    async onSuccess() {
      toast.success(`The task has gone to ${to}.`);
      onClose();
      await refreshTasks();
    },
    meta: { quiet: true },
  });
  return (
    <ConfirmDialog
      title="Hand this task on"
      description="They get the vote, and it cannot be handed back."
      confirmLabel="Hand on"
      busy={handOn.isPending}
      onOpenChange={onClose}
      onConfirm={() => handOn.mutate()}
    >
      <Field label="Their email address" error={handOn.error?.message}>
        <Input type="email" required value={to} onChange={(event) => setTo(event.target.value)} />
      </Field>
    </ConfirmDialog>
  );
}
