import type { EmitResult, Json } from "@signalbox/model";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../api/client.ts";
import { PayloadForm } from "../payload/payload-form.tsx";
import { usePayloadDraft } from "../payload/use-payload-draft.ts";
import { describeEffect, OUTCOME_LOOKS } from "../run/outcome.tsx";
import { Button } from "../ui/button.tsx";
import { Callout } from "../ui/callout.tsx";
import { Field } from "../ui/field.tsx";
import { messageOf } from "../ui/format.ts";
import { Input } from "../ui/input.tsx";
import { Card, usePageTitle } from "../ui/page.tsx";
import { useSignOut } from "./sign-in.ts";

const [NO_PARAMS, NO_MODELS] = [[] as const, new Map()];

/** All there is for a token that may emit and not read. It cannot list the signals, so their names are typed. */
export function EmitPage({ name }: { name: string }) {
  usePageTitle("Emit a signal");
  const [signal, setSignal] = useState("");
  const [key, setKey] = useState("");
  const draft = usePayloadDraft(NO_PARAMS, NO_MODELS);
  const signOut = useSignOut();
  const emit = useMutation({
    meta: { quiet: true },
    mutationFn: async (payload: Json) => {
      const body = { signal: signal.trim(), key: key || undefined, payload };
      return (await api.request("POST /api/emit", { body })) as EmitResult;
    },
  });
  const look = emit.data && OUTCOME_LOOKS[emit.data.outcome];
  return (
    <div className="m-auto flex w-full max-w-lg flex-col items-center gap-5 p-4">
      <img src="/favicon.svg" alt="" className="size-11" />
      <h1 className="font-semibold text-xl tracking-tight">Emit a signal</h1>
      <Card className="w-full p-5">
        <form
          className="flex flex-col gap-4"
          onSubmit={(event) => {
            event.preventDefault();
            const payload = draft.read();
            if (payload !== undefined && !emit.isPending) emit.mutate(payload);
          }}
        >
          <div className="grid gap-4 sm:grid-cols-2">
            <Field label="Signal" hint="Its name, such as Approved.">
              <Input autoFocus required value={signal} onChange={(event) => setSignal(event.target.value)} />
            </Field>
            <Field label="Signal ID" optional hint="The key. It must match a wait's exactly.">
              <Input value={key} maxLength={1000} onChange={(event) => setKey(event.target.value)} />
            </Field>
          </div>
          <PayloadForm draft={draft} />
          {emit.error && <Callout tone="danger">{messageOf(emit.error)}</Callout>}
          {emit.data && look && (
            <Callout tone={look.tone}>
              <span role="status">
                <b className="font-medium">{look.label}.</b> {describeEffect(emit.data)}.
              </span>
            </Callout>
          )}
          <Button type="submit" variant="primary" busy={emit.isPending}>
            Emit
          </Button>
        </form>
      </Card>
      <p className="flex flex-wrap items-center justify-center gap-2 text-muted text-xs">
        <span>
          Signed in as <b className="font-medium text-ink">{name}</b>, which may only emit.
        </span>
        <Button size="sm" onClick={() => signOut.mutate()}>
          Sign out
        </Button>
      </p>
    </div>
  );
}
