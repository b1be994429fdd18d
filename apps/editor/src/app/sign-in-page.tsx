import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../api/client.ts";
import { hasStatus, ME_KEY, queryClient } from "../api/query-client.ts";
import { Button } from "../ui/button.tsx";
import { Field } from "../ui/field.tsx";
import { Input } from "../ui/input.tsx";
import { Card, usePageTitle } from "../ui/page.tsx";
import { LINK_FAULT } from "./sign-in.ts";

export function SignInPage() {
  usePageTitle("Sign in");
  const [token, setToken] = useState("");
  const signIn = useMutation({
    mutationFn: () => api.signIn(token.trim()),
    onSuccess: (me) => queryClient.setQueryData(ME_KEY, me),
    meta: { quiet: true },
  });
  const fault = hasStatus(signIn.error, 401)
    ? "This token is wrong, or has been revoked."
    : (signIn.error?.message ?? (signIn.isIdle && LINK_FAULT));
  return (
    <div className="m-auto flex w-full max-w-sm flex-col items-center gap-5 p-4 pb-24">
      <img src="/favicon.svg" alt="" className="size-11" />
      <h1 className="font-semibold text-xl tracking-tight">Sign in to Signalbox</h1>
      <Card className="w-full p-5">
        <form
          className="flex flex-col gap-4"
          onSubmit={(event) => {
            event.preventDefault();
            signIn.mutate();
          }}
        >
          <Field label="Token" error={fault && <span role="alert">{fault}</span>}>
            <Input
              type="password"
              autoComplete="current-password"
              autoFocus
              required
              value={token}
              onChange={(event) => setToken(event.target.value)}
            />
          </Field>
          <Button type="submit" variant="primary" busy={signIn.isPending}>
            Sign in
          </Button>
        </form>
      </Card>
      <p className="text-balance text-center text-muted text-xs">
        Open the link that the server printed when it started, or ask its admin for a token.
      </p>
    </div>
  );
}
