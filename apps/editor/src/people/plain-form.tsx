import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "../ui/button.tsx";
import { Callout } from "../ui/callout.tsx";

interface PlainFormProps {
  submitLabel: string;
  /** Gets what stands in each input, by its `name`. */
  onSubmit(textOf: (name: string) => string): Promise<unknown>;
  /** Shown until the form is first sent. */
  fault?: string;
  children: ReactNode;
}

/** A few inputs and one button. The browser keeps their values, so password managers can fill them. */
export function PlainForm({ submitLabel, onSubmit, fault, children }: PlainFormProps) {
  const sending = useMutation({
    async mutationFn(form: HTMLFormElement) {
      const values = new FormData(form);
      await onSubmit((name) => String(values.get(name) ?? ""));
      form.reset();
    },
    meta: { quiet: true },
  });
  const message = sending.isIdle ? fault : sending.error?.message;
  return (
    <form
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        if (!sending.isPending) sending.mutate(event.currentTarget);
      }}
    >
      {children}
      {message && <Callout tone="danger">{message}</Callout>}
      <Button type="submit" variant="primary" busy={sending.isPending}>
        {submitLabel}
      </Button>
    </form>
  );
}
