import { LIMITS } from "@signalbox/model";
import type { Scenario } from "@signalbox/rehearsal";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useId, useState } from "react";
import { Button } from "../ui/button.tsx";
import { Callout } from "../ui/callout.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Loading } from "../ui/empty-state.tsx";
import { Field } from "../ui/field.tsx";
import { messageOf } from "../ui/format.ts";
import { Input } from "../ui/input.tsx";
import { toast } from "../ui/toast.tsx";
import { StepList } from "./step-list.tsx";
import { saveTest } from "./stored-tests.ts";

interface SaveTestDialogProps {
  pipelineId: string;
  description: string;
  make(signal: AbortSignal): Promise<Scenario>;
  /** Goes to the test that was saved. */
  onShow?(name: string): void;
  onClose(): void;
}

export function SaveTestDialog({ pipelineId, description, make, onShow, onClose }: SaveTestDialogProps) {
  const made = useQuery({
    queryKey: ["new test", useId()],
    queryFn: ({ signal }) => make(signal),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });
  const [typed, setTyped] = useState("");
  const save = useMutation({
    meta: { quiet: true },
    mutationFn: (test: Scenario) => saveTest(pipelineId, test),
    onSuccess(_, { name }) {
      toast.success("The test is saved.", onShow && { action: { label: "Show", onClick: () => onShow(name) } });
      onClose();
    },
  });
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant="primary" busy={save.isPending} disabled={!made.data}>
        Save test
      </Button>
    </>
  );
  return (
    <Dialog
      title="Save as test"
      description={description}
      footer={footer}
      onOpenChange={onClose}
      onSubmit={() => made.data && save.mutate({ ...made.data, name: typed.trim() || made.data.name })}
    >
      <Field label="Name" error={save.error && <span role="alert">{messageOf(save.error)}</span>}>
        <Input
          value={typed}
          placeholder={made.data?.name}
          maxLength={LIMITS.nameLength}
          className="text-ellipsis"
          onChange={({ target }) => setTyped(target.value)}
        />
      </Field>
      {made.isPending && <Loading />}
      {made.error && <Callout tone="danger">{messageOf(made.error)}</Callout>}
      {made.data && (
        <div className="rounded-md border bg-sunken p-1">
          <StepList test={made.data} />
        </div>
      )}
    </Dialog>
  );
}
